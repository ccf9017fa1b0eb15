"""The log of events, and what is read from it: activity, earlier versions and live news."""
