"""Games that a group plays by picking numbers, and a learner that can take any seat in them."""
