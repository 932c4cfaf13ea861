"""The second stage: from each line of the notation to what it says."""
