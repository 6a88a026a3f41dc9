"""What tournaments show: plain functions from facts to a card."""
