"""What writes into a campaign: scaffolds and renames."""
