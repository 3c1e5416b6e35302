# Publishes the site each day, so that feeds and the sitemap gain the day's puzzle.
# Delete this file if the site has no daily or weekly schedule.
# GitHub disables a scheduled workflow after 60 days without a commit. The schedule is in a file
# of its own so that pages.yml still runs on a push.
name: Publish daily

on:
  schedule:
    - cron: "17 0 * * *"

permissions:
  contents: write
  pages: write
  id-token: write

jobs:
  publish:
    uses: ./.github/workflows/pages.yml
