type: connector
driver: mcp
url: '{{ .env.TRACKER_URL }}'
display_name: Tracker
ai_instructions: >
  Use Tracker for the person's issues. Change an issue only when they ask you to.

# Each person connects their own account.
auth: oauth

security:
  access: true
  exclude:
    - if: '{{ not .user.admin }}'
      names: [delete_issue]
    # This also covers any writing tool that the server adds later.
    - if: '{{ has "contractors" .user.groups }}'
      read_only: false
  # The server marks delete_issue as destructive, so that needs approval too.
  ask:
    - if: true
      names: [create_issue]
