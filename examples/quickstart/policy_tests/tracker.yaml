# Run these with `gangway policy test examples/quickstart`.
tests:
  - name: Anyone may search
    user: cleo@contractor.example
    connector: tracker
    tool: search_issues
    read_only: true
    expect: allow
  - name: Contractors are read-only
    user: cleo@contractor.example
    connector: tracker
    tool: close_issue
    expect: deny
  - name: Creating an issue needs approval
    user: ben@example.com
    connector: tracker
    tool: create_issue
    expect: ask
  - name: Only admins delete
    user: ben@example.com
    connector: tracker
    tool: delete_issue
    destructive: true
    expect: deny
  - name: Deleting needs approval even for an admin
    user: ada@example.com
    connector: tracker
    tool: delete_issue
    destructive: true
    expect: ask
