type: function
description: Count the person's open issues by priority.
read_only: true
input_schema:
  type: object
  additionalProperties: false
