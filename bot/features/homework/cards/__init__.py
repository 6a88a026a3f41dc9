"""The cards of homework, for teachers and for students."""
