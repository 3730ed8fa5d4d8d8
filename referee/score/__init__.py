"""Who played each try, who has what, and how sure that is."""
