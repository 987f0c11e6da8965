"""The report on several conditions: of a study, or of pooled runs."""
