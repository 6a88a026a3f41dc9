"""Two-player games that take turns, given as trees and solved exactly."""
