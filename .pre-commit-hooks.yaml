- id: mythwright-check
  name: Check the campaign
  description: Replay the tales, and stop a commit that breaks the campaign.
  entry: mythwright check
  language: python
  pass_filenames: false
  # Deleting a page can break a campaign too, and pre-commit counts no deleted file.
  always_run: true
