"""Any table that the solver reads, played against a learner."""
