"""The course's menus, and the cards of a lesson."""
