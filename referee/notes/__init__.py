"""The referee's working notes on one deal, which every rule reads and writes."""
