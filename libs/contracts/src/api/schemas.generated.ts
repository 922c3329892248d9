export const schemas: object = {
  "AccountChange": {
    "type": "object",
    "properties": {
      "name": {
        "type": "string"
      },
      "default": {
        "type": "boolean",
        "const": true
      }
    },
    "description": "`PATCH /v1/connections/{slug}/accounts/{account}`"
  },
  "AgentList": {
    "type": "object",
    "properties": {
      "project": {
        "type": "object",
        "properties": {
          "displayName": {
            "type": "string"
          }
        },
        "required": [
          "displayName"
        ]
      },
      "agents": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "name": {
              "type": "string"
            },
            "displayName": {
              "type": "string"
            },
            "description": {
              "type": "string"
            },
            "model": {
              "type": "string"
            },
            "attachments": {
              "type": "object",
              "properties": {
                "kinds": {
                  "type": "array",
                  "items": {
                    "type": "string",
                    "enum": [
                      "text",
                      "pictures",
                      "pdfs"
                    ]
                  }
                },
                "noGif": {
                  "type": "boolean",
                  "description": "Its provider takes no GIF."
                },
                "maxPdfs": {
                  "type": "integer",
                  "description": "Its provider's limits, where they are below those of a message."
                },
                "maxPdfBytes": {
                  "type": "integer"
                }
              },
              "required": [
                "kinds"
              ],
              "description": "The attachments that a model reads."
            }
          },
          "required": [
            "name",
            "displayName"
          ]
        }
      },
      "suggestedPrompts": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "prompt": {
              "type": "string"
            },
            "agent": {
              "type": "string"
            }
          },
          "required": [
            "prompt"
          ],
          "description": "Offered in an empty chat."
        }
      }
    },
    "required": [
      "project",
      "agents",
      "suggestedPrompts"
    ],
    "description": "`GET /v1/agents`: the agents that the caller may chat with."
  },
  "AllowanceList": {
    "type": "object",
    "properties": {
      "allowances": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "tool": {
              "type": "string",
              "description": "The tool's name. Without it, any read at the server is allowed."
            },
            "server": {
              "type": "string",
              "description": "The display name of the server."
            },
            "account": {
              "type": "string",
              "description": "The name of the account that it holds for, if the user has several there."
            },
            "source": {
              "type": "string",
              "description": "The display name of what the model had read from, if that is why it asked."
            },
            "conversation": {
              "type": "string",
              "description": "The id of the conversation that it is limited to."
            },
            "createdAt": {
              "type": "string",
              "format": "date-time"
            }
          },
          "required": [
            "id",
            "createdAt"
          ],
          "description": "An approval that lasts."
        }
      }
    },
    "required": [
      "allowances"
    ]
  },
  "Approval": {
    "type": "object",
    "properties": {
      "caller": {
        "type": "object",
        "properties": {
          "external_user_id": {
            "type": "string"
          },
          "customer_id": {
            "type": "string"
          }
        },
        "required": [
          "external_user_id"
        ],
        "description": "An embedded caller, as their host knows them."
      },
      "id": {
        "type": "string"
      },
      "state": {
        "type": "string",
        "enum": [
          "pending",
          "accepted",
          "declined",
          "dismissed",
          "cancelled",
          "expired"
        ],
        "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
      },
      "expiresAt": {
        "type": "string",
        "format": "date-time"
      },
      "decisions": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "userId": {
              "type": "string"
            },
            "by": {
              "type": "string",
              "description": "The approver's name and address."
            },
            "action": {
              "type": "string",
              "enum": [
                "accept",
                "decline"
              ]
            },
            "reason": {
              "type": "string",
              "description": "For the caller and the model. Up to 1,000 characters."
            },
            "meets": {
              "type": "array",
              "items": {
                "type": "string"
              },
              "description": "The ids of the card's `approvers` that it answers for."
            },
            "at": {
              "type": "string",
              "format": "date-time"
            }
          },
          "required": [
            "userId",
            "by",
            "action",
            "meets",
            "at"
          ]
        },
        "description": "What the `approvers` of an approval have said so far."
      },
      "content": {
        "type": "object",
        "additionalProperties": {},
        "description": "The form values of an accepted question."
      },
      "kind": {
        "type": "string",
        "const": "approval"
      },
      "path": {
        "type": "string"
      },
      "name": {
        "type": "string"
      },
      "connector": {
        "type": "string"
      },
      "displayName": {
        "type": "string"
      },
      "arguments": {
        "type": "object",
        "additionalProperties": {}
      },
      "title": {
        "type": "string",
        "description": "The server's title for the tool."
      },
      "account": {
        "type": "string",
        "description": "The account that the call acts as, in words, if the user has several or its provider names it."
      },
      "signedInAs": {
        "type": "string",
        "description": "The provider's name for that account. The call does not run if it has changed."
      },
      "sources": {
        "type": "array",
        "items": {
          "type": "string"
        },
        "description": "Set when the guard holds the call: the names of what the model has read from."
      },
      "repeats": {
        "type": "string",
        "enum": [
          "sent",
          "unknown"
        ],
        "description": "Set when another version of the chat made this very write, or may have."
      },
      "readOnly": {
        "type": "boolean",
        "description": "Whether the tool only reads, by its server's word."
      },
      "covers": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "connector": {
              "type": "string"
            },
            "path": {
              "type": "string",
              "description": "One tool. Without it, any read at the connector."
            },
            "source": {
              "type": "string",
              "description": "What the model has read from. Without it, the allowance answers a rule that asks."
            },
            "version": {
              "type": "string",
              "description": "A digest of the connector and the tool's definition. The allowance lapses if they change."
            },
            "accountId": {
              "type": "string",
              "description": "Once given: the account that it holds for, which is that of its card."
            }
          },
          "required": [
            "version"
          ],
          "description": "One thing that an approval which lasts can allow. A call may need several."
        },
        "description": "What an answer with `remember` allows. Without this, an approval holds once."
      },
      "approvers": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string",
              "description": "A digest of the condition, which itself stays in the control plane."
            },
            "who": {
              "type": "string",
              "description": "In words, such as \"someone in finance\"."
            }
          },
          "required": [
            "id",
            "who"
          ],
          "description": "Those who meet an `approvers` condition. One of them has to approve."
        },
        "description": "Set when others decide. Each entry needs an approval, and the caller can only withdraw."
      },
      "requestedBy": {
        "type": "string",
        "description": "With `approvers`: the caller's name and address."
      },
      "thenAsks": {
        "type": "string",
        "description": "On the caller's own card: who is asked once they have approved."
      },
      "waitsMs": {
        "type": "number",
        "description": "How long the card waits, if a rule says."
      }
    },
    "required": [
      "arguments",
      "displayName",
      "expiresAt",
      "id",
      "kind",
      "name",
      "path",
      "state"
    ],
    "description": "Another person's call."
  },
  "ApprovalAnswer": {
    "type": "object",
    "properties": {
      "action": {
        "type": "string",
        "enum": [
          "accept",
          "decline"
        ]
      },
      "reason": {
        "type": "string",
        "description": "For the caller and the model. Up to 1,000 characters."
      }
    },
    "required": [
      "action"
    ],
    "description": "`POST /v1/approvals/{id}`"
  },
  "ApprovalList": {
    "type": "object",
    "properties": {
      "approver": {
        "type": "boolean",
        "description": "Whether any rule of the project names the user as an approver."
      },
      "total": {
        "type": "integer",
        "description": "How many calls wait for them, on all pages."
      },
      "approvals": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "caller": {
              "type": "object",
              "properties": {
                "external_user_id": {
                  "type": "string"
                },
                "customer_id": {
                  "type": "string"
                }
              },
              "required": [
                "external_user_id"
              ],
              "description": "An embedded caller, as their host knows them."
            },
            "id": {
              "type": "string"
            },
            "state": {
              "type": "string",
              "enum": [
                "pending",
                "accepted",
                "declined",
                "dismissed",
                "cancelled",
                "expired"
              ],
              "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
            },
            "expiresAt": {
              "type": "string",
              "format": "date-time"
            },
            "decisions": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "userId": {
                    "type": "string"
                  },
                  "by": {
                    "type": "string",
                    "description": "The approver's name and address."
                  },
                  "action": {
                    "type": "string",
                    "enum": [
                      "accept",
                      "decline"
                    ]
                  },
                  "reason": {
                    "type": "string",
                    "description": "For the caller and the model. Up to 1,000 characters."
                  },
                  "meets": {
                    "type": "array",
                    "items": {
                      "type": "string"
                    },
                    "description": "The ids of the card's `approvers` that it answers for."
                  },
                  "at": {
                    "type": "string",
                    "format": "date-time"
                  }
                },
                "required": [
                  "userId",
                  "by",
                  "action",
                  "meets",
                  "at"
                ]
              },
              "description": "What the `approvers` of an approval have said so far."
            },
            "content": {
              "type": "object",
              "additionalProperties": {},
              "description": "The form values of an accepted question."
            },
            "kind": {
              "type": "string",
              "const": "approval"
            },
            "path": {
              "type": "string"
            },
            "name": {
              "type": "string"
            },
            "connector": {
              "type": "string"
            },
            "displayName": {
              "type": "string"
            },
            "arguments": {
              "type": "object",
              "additionalProperties": {}
            },
            "title": {
              "type": "string",
              "description": "The server's title for the tool."
            },
            "account": {
              "type": "string",
              "description": "The account that the call acts as, in words, if the user has several or its provider names it."
            },
            "signedInAs": {
              "type": "string",
              "description": "The provider's name for that account. The call does not run if it has changed."
            },
            "sources": {
              "type": "array",
              "items": {
                "type": "string"
              },
              "description": "Set when the guard holds the call: the names of what the model has read from."
            },
            "repeats": {
              "type": "string",
              "enum": [
                "sent",
                "unknown"
              ],
              "description": "Set when another version of the chat made this very write, or may have."
            },
            "readOnly": {
              "type": "boolean",
              "description": "Whether the tool only reads, by its server's word."
            },
            "covers": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "connector": {
                    "type": "string"
                  },
                  "path": {
                    "type": "string",
                    "description": "One tool. Without it, any read at the connector."
                  },
                  "source": {
                    "type": "string",
                    "description": "What the model has read from. Without it, the allowance answers a rule that asks."
                  },
                  "version": {
                    "type": "string",
                    "description": "A digest of the connector and the tool's definition. The allowance lapses if they change."
                  },
                  "accountId": {
                    "type": "string",
                    "description": "Once given: the account that it holds for, which is that of its card."
                  }
                },
                "required": [
                  "version"
                ],
                "description": "One thing that an approval which lasts can allow. A call may need several."
              },
              "description": "What an answer with `remember` allows. Without this, an approval holds once."
            },
            "approvers": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "id": {
                    "type": "string",
                    "description": "A digest of the condition, which itself stays in the control plane."
                  },
                  "who": {
                    "type": "string",
                    "description": "In words, such as \"someone in finance\"."
                  }
                },
                "required": [
                  "id",
                  "who"
                ],
                "description": "Those who meet an `approvers` condition. One of them has to approve."
              },
              "description": "Set when others decide. Each entry needs an approval, and the caller can only withdraw."
            },
            "requestedBy": {
              "type": "string",
              "description": "With `approvers`: the caller's name and address."
            },
            "thenAsks": {
              "type": "string",
              "description": "On the caller's own card: who is asked once they have approved."
            },
            "waitsMs": {
              "type": "number",
              "description": "How long the card waits, if a rule says."
            }
          },
          "required": [
            "arguments",
            "displayName",
            "expiresAt",
            "id",
            "kind",
            "name",
            "path",
            "state"
          ],
          "description": "Another person's call."
        },
        "description": "The soonest to expire come first."
      },
      "nextCursor": {
        "type": "string"
      }
    },
    "required": [
      "approver",
      "total",
      "approvals"
    ],
    "description": "`GET /v1/approvals`"
  },
  "Card": {
    "anyOf": [
      {
        "type": "object",
        "properties": {
          "id": {
            "type": "string"
          },
          "state": {
            "type": "string",
            "enum": [
              "pending",
              "accepted",
              "declined",
              "dismissed",
              "cancelled",
              "expired"
            ],
            "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
          },
          "expiresAt": {
            "type": "string",
            "format": "date-time"
          },
          "decisions": {
            "type": "array",
            "items": {
              "type": "object",
              "properties": {
                "userId": {
                  "type": "string"
                },
                "by": {
                  "type": "string",
                  "description": "The approver's name and address."
                },
                "action": {
                  "type": "string",
                  "enum": [
                    "accept",
                    "decline"
                  ]
                },
                "reason": {
                  "type": "string",
                  "description": "For the caller and the model. Up to 1,000 characters."
                },
                "meets": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  },
                  "description": "The ids of the card's `approvers` that it answers for."
                },
                "at": {
                  "type": "string",
                  "format": "date-time"
                }
              },
              "required": [
                "userId",
                "by",
                "action",
                "meets",
                "at"
              ]
            },
            "description": "What the `approvers` of an approval have said so far."
          },
          "content": {
            "type": "object",
            "additionalProperties": {},
            "description": "The form values of an accepted question."
          },
          "kind": {
            "type": "string",
            "const": "connect"
          },
          "connector": {
            "type": "string"
          },
          "displayName": {
            "type": "string"
          },
          "reason": {
            "type": "string",
            "enum": [
              "not_connected",
              "needs_reconnect",
              "more_access"
            ]
          },
          "scopes": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "With `more_access`: the scopes that the server asked for."
          },
          "accountId": {
            "type": "string",
            "description": "Which account to connect again, and its name, if the user has several."
          },
          "account": {
            "type": "string"
          }
        },
        "required": [
          "connector",
          "displayName",
          "expiresAt",
          "id",
          "kind",
          "reason",
          "state"
        ]
      },
      {
        "type": "object",
        "properties": {
          "id": {
            "type": "string"
          },
          "state": {
            "type": "string",
            "enum": [
              "pending",
              "accepted",
              "declined",
              "dismissed",
              "cancelled",
              "expired"
            ],
            "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
          },
          "expiresAt": {
            "type": "string",
            "format": "date-time"
          },
          "decisions": {
            "type": "array",
            "items": {
              "type": "object",
              "properties": {
                "userId": {
                  "type": "string"
                },
                "by": {
                  "type": "string",
                  "description": "The approver's name and address."
                },
                "action": {
                  "type": "string",
                  "enum": [
                    "accept",
                    "decline"
                  ]
                },
                "reason": {
                  "type": "string",
                  "description": "For the caller and the model. Up to 1,000 characters."
                },
                "meets": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  },
                  "description": "The ids of the card's `approvers` that it answers for."
                },
                "at": {
                  "type": "string",
                  "format": "date-time"
                }
              },
              "required": [
                "userId",
                "by",
                "action",
                "meets",
                "at"
              ]
            },
            "description": "What the `approvers` of an approval have said so far."
          },
          "content": {
            "type": "object",
            "additionalProperties": {},
            "description": "The form values of an accepted question."
          },
          "kind": {
            "type": "string",
            "const": "approval"
          },
          "path": {
            "type": "string"
          },
          "name": {
            "type": "string"
          },
          "connector": {
            "type": "string"
          },
          "displayName": {
            "type": "string"
          },
          "arguments": {
            "type": "object",
            "additionalProperties": {}
          },
          "title": {
            "type": "string",
            "description": "The server's title for the tool."
          },
          "account": {
            "type": "string",
            "description": "The account that the call acts as, in words, if the user has several or its provider names it."
          },
          "signedInAs": {
            "type": "string",
            "description": "The provider's name for that account. The call does not run if it has changed."
          },
          "sources": {
            "type": "array",
            "items": {
              "type": "string"
            },
            "description": "Set when the guard holds the call: the names of what the model has read from."
          },
          "repeats": {
            "type": "string",
            "enum": [
              "sent",
              "unknown"
            ],
            "description": "Set when another version of the chat made this very write, or may have."
          },
          "readOnly": {
            "type": "boolean",
            "description": "Whether the tool only reads, by its server's word."
          },
          "covers": {
            "type": "array",
            "items": {
              "type": "object",
              "properties": {
                "connector": {
                  "type": "string"
                },
                "path": {
                  "type": "string",
                  "description": "One tool. Without it, any read at the connector."
                },
                "source": {
                  "type": "string",
                  "description": "What the model has read from. Without it, the allowance answers a rule that asks."
                },
                "version": {
                  "type": "string",
                  "description": "A digest of the connector and the tool's definition. The allowance lapses if they change."
                },
                "accountId": {
                  "type": "string",
                  "description": "Once given: the account that it holds for, which is that of its card."
                }
              },
              "required": [
                "version"
              ],
              "description": "One thing that an approval which lasts can allow. A call may need several."
            },
            "description": "What an answer with `remember` allows. Without this, an approval holds once."
          },
          "approvers": {
            "type": "array",
            "items": {
              "type": "object",
              "properties": {
                "id": {
                  "type": "string",
                  "description": "A digest of the condition, which itself stays in the control plane."
                },
                "who": {
                  "type": "string",
                  "description": "In words, such as \"someone in finance\"."
                }
              },
              "required": [
                "id",
                "who"
              ],
              "description": "Those who meet an `approvers` condition. One of them has to approve."
            },
            "description": "Set when others decide. Each entry needs an approval, and the caller can only withdraw."
          },
          "requestedBy": {
            "type": "string",
            "description": "With `approvers`: the caller's name and address."
          },
          "thenAsks": {
            "type": "string",
            "description": "On the caller's own card: who is asked once they have approved."
          },
          "waitsMs": {
            "type": "number",
            "description": "How long the card waits, if a rule says."
          }
        },
        "required": [
          "arguments",
          "displayName",
          "expiresAt",
          "id",
          "kind",
          "name",
          "path",
          "state"
        ]
      },
      {
        "type": "object",
        "properties": {
          "id": {
            "type": "string"
          },
          "state": {
            "type": "string",
            "enum": [
              "pending",
              "accepted",
              "declined",
              "dismissed",
              "cancelled",
              "expired"
            ],
            "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
          },
          "expiresAt": {
            "type": "string",
            "format": "date-time"
          },
          "decisions": {
            "type": "array",
            "items": {
              "type": "object",
              "properties": {
                "userId": {
                  "type": "string"
                },
                "by": {
                  "type": "string",
                  "description": "The approver's name and address."
                },
                "action": {
                  "type": "string",
                  "enum": [
                    "accept",
                    "decline"
                  ]
                },
                "reason": {
                  "type": "string",
                  "description": "For the caller and the model. Up to 1,000 characters."
                },
                "meets": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  },
                  "description": "The ids of the card's `approvers` that it answers for."
                },
                "at": {
                  "type": "string",
                  "format": "date-time"
                }
              },
              "required": [
                "userId",
                "by",
                "action",
                "meets",
                "at"
              ]
            },
            "description": "What the `approvers` of an approval have said so far."
          },
          "content": {
            "type": "object",
            "additionalProperties": {},
            "description": "The form values of an accepted question."
          },
          "kind": {
            "type": "string",
            "const": "question"
          },
          "connector": {
            "type": "string"
          },
          "displayName": {
            "type": "string"
          },
          "question": {
            "anyOf": [
              {
                "type": "object",
                "properties": {
                  "mode": {
                    "type": "string",
                    "const": "form"
                  },
                  "message": {
                    "type": "string"
                  },
                  "requestedSchema": {
                    "type": "object",
                    "additionalProperties": {}
                  }
                },
                "required": [
                  "mode",
                  "message",
                  "requestedSchema"
                ]
              },
              {
                "type": "object",
                "properties": {
                  "mode": {
                    "type": "string",
                    "const": "url"
                  },
                  "message": {
                    "type": "string"
                  },
                  "url": {
                    "type": "string"
                  }
                },
                "required": [
                  "mode",
                  "message",
                  "url"
                ]
              }
            ],
            "description": "A server's question for the person (MCP elicitation)."
          }
        },
        "required": [
          "connector",
          "displayName",
          "expiresAt",
          "id",
          "kind",
          "question",
          "state"
        ]
      }
    ]
  },
  "CardAnswer": {
    "type": "object",
    "properties": {
      "action": {
        "type": "string",
        "enum": [
          "accept",
          "decline",
          "dismiss"
        ]
      },
      "remember": {
        "type": "string",
        "enum": [
          "conversation",
          "always"
        ],
        "description": "With `accept` of an approval that has `covers`: how long the approval lasts."
      },
      "content": {
        "type": "object",
        "additionalProperties": {}
      }
    },
    "required": [
      "action"
    ],
    "description": "`POST /v1/cards/{id}`"
  },
  "ChatRequest": {
    "type": "object",
    "properties": {
      "id": {
        "type": "string",
        "description": "The conversation."
      },
      "messages": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "role": {
              "type": "string"
            },
            "parts": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "type": {
                    "type": "string"
                  }
                },
                "required": [
                  "type"
                ]
              }
            }
          },
          "required": [
            "parts",
            "role"
          ]
        },
        "description": "Only the newest user message counts."
      },
      "agent": {
        "type": "string"
      },
      "context": {
        "type": "object",
        "additionalProperties": {},
        "description": "What the page shows, for the model. Up to 16 KiB."
      },
      "messageId": {
        "type": "string",
        "description": "The id of the newest user message, to edit a stored message of that id."
      },
      "replaces": {
        "type": "string",
        "description": "The id of an answer, to ask for a new one in its place."
      }
    },
    "required": [
      "id",
      "messages"
    ]
  },
  "Connection": {
    "type": "object",
    "properties": {
      "slug": {
        "type": "string"
      },
      "displayName": {
        "type": "string"
      },
      "status": {
        "type": "string",
        "enum": [
          "connected",
          "not_connected",
          "needs_reconnect",
          "listing",
          "unavailable"
        ],
        "description": "A connector as one user finds it. `listing` means that its first tool list is on the way; `unavailable` that it has no tools to offer because the server or its settings are broken."
      },
      "connectable": {
        "type": "boolean",
        "description": "Whether each user connects their own account."
      },
      "grant": {
        "type": "object",
        "properties": {
          "state": {
            "type": "string",
            "enum": [
              "connected",
              "needs_reconnect",
              "provider_unavailable"
            ]
          },
          "account": {
            "type": "string",
            "description": "Which account is connected, where the provider reveals it."
          },
          "scopes": {
            "type": "array",
            "items": {
              "type": "string"
            }
          },
          "connectedAt": {
            "type": "string",
            "format": "date-time",
            "description": "Changes with each consent, and with nothing else."
          },
          "lapsesAt": {
            "type": "string",
            "format": "date-time",
            "description": "Set when there is no refresh token, so that the grant will end at this time."
          }
        },
        "required": [
          "state",
          "scopes",
          "connectedAt"
        ],
        "description": "That of the default account, as `status` is."
      },
      "accounts": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "state": {
              "type": "string",
              "enum": [
                "connected",
                "needs_reconnect",
                "provider_unavailable"
              ]
            },
            "account": {
              "type": "string",
              "description": "Which account is connected, where the provider reveals it."
            },
            "scopes": {
              "type": "array",
              "items": {
                "type": "string"
              }
            },
            "connectedAt": {
              "type": "string",
              "format": "date-time",
              "description": "Changes with each consent, and with nothing else."
            },
            "lapsesAt": {
              "type": "string",
              "format": "date-time",
              "description": "Set when there is no refresh token, so that the grant will end at this time."
            },
            "id": {
              "type": "string"
            },
            "name": {
              "type": "string",
              "description": "What the user called it, or else what the provider does. No two at one connector are alike."
            },
            "default": {
              "type": "boolean",
              "description": "Whether a call that names no account acts as this one."
            }
          },
          "required": [
            "connectedAt",
            "default",
            "id",
            "name",
            "scopes",
            "state"
          ],
          "description": "One of the accounts that a user has connected at one connector."
        },
        "description": "The accounts that the user has connected, if any, oldest first."
      },
      "closed": {
        "type": "string",
        "enum": [
          "suspended",
          "withdrawn"
        ],
        "description": "Why the user cannot use it. A `withdrawn` one is disabled or denied to them, and is listed only while they have a grant to disconnect."
      },
      "consent": {
        "type": "object",
        "properties": {
          "state": {
            "type": "string",
            "enum": [
              "pending",
              "connected",
              "failed",
              "expired"
            ]
          },
          "message": {
            "type": "string"
          },
          "accountId": {
            "type": "string",
            "description": "Once connected: the id of the account."
          }
        },
        "required": [
          "state"
        ],
        "description": "How an attempt to connect stands. The chat learns it from the server, not from the popup."
      }
    },
    "required": [
      "connectable",
      "displayName",
      "slug",
      "status"
    ],
    "description": "`GET /v1/connections/{slug}[?consent=]`, always read afresh."
  },
  "ConnectionList": {
    "type": "object",
    "properties": {
      "connections": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "slug": {
              "type": "string"
            },
            "displayName": {
              "type": "string"
            },
            "status": {
              "type": "string",
              "enum": [
                "connected",
                "not_connected",
                "needs_reconnect",
                "listing",
                "unavailable"
              ],
              "description": "A connector as one user finds it. `listing` means that its first tool list is on the way; `unavailable` that it has no tools to offer because the server or its settings are broken."
            },
            "connectable": {
              "type": "boolean",
              "description": "Whether each user connects their own account."
            },
            "grant": {
              "type": "object",
              "properties": {
                "state": {
                  "type": "string",
                  "enum": [
                    "connected",
                    "needs_reconnect",
                    "provider_unavailable"
                  ]
                },
                "account": {
                  "type": "string",
                  "description": "Which account is connected, where the provider reveals it."
                },
                "scopes": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  }
                },
                "connectedAt": {
                  "type": "string",
                  "format": "date-time",
                  "description": "Changes with each consent, and with nothing else."
                },
                "lapsesAt": {
                  "type": "string",
                  "format": "date-time",
                  "description": "Set when there is no refresh token, so that the grant will end at this time."
                }
              },
              "required": [
                "state",
                "scopes",
                "connectedAt"
              ],
              "description": "That of the default account, as `status` is."
            },
            "accounts": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "state": {
                    "type": "string",
                    "enum": [
                      "connected",
                      "needs_reconnect",
                      "provider_unavailable"
                    ]
                  },
                  "account": {
                    "type": "string",
                    "description": "Which account is connected, where the provider reveals it."
                  },
                  "scopes": {
                    "type": "array",
                    "items": {
                      "type": "string"
                    }
                  },
                  "connectedAt": {
                    "type": "string",
                    "format": "date-time",
                    "description": "Changes with each consent, and with nothing else."
                  },
                  "lapsesAt": {
                    "type": "string",
                    "format": "date-time",
                    "description": "Set when there is no refresh token, so that the grant will end at this time."
                  },
                  "id": {
                    "type": "string"
                  },
                  "name": {
                    "type": "string",
                    "description": "What the user called it, or else what the provider does. No two at one connector are alike."
                  },
                  "default": {
                    "type": "boolean",
                    "description": "Whether a call that names no account acts as this one."
                  }
                },
                "required": [
                  "connectedAt",
                  "default",
                  "id",
                  "name",
                  "scopes",
                  "state"
                ],
                "description": "One of the accounts that a user has connected at one connector."
              },
              "description": "The accounts that the user has connected, if any, oldest first."
            },
            "closed": {
              "type": "string",
              "enum": [
                "suspended",
                "withdrawn"
              ],
              "description": "Why the user cannot use it. A `withdrawn` one is disabled or denied to them, and is listed only while they have a grant to disconnect."
            }
          },
          "required": [
            "slug",
            "displayName",
            "status",
            "connectable"
          ]
        }
      }
    },
    "required": [
      "connections"
    ],
    "description": "`GET /v1/connections`"
  },
  "ConsentTicket": {
    "type": "object",
    "properties": {
      "ticket": {
        "type": "string"
      },
      "consentId": {
        "type": "string",
        "description": "Names this attempt in `GET /v1/connections/{slug}?consent=`. It is no secret."
      },
      "popupUrl": {
        "type": "string"
      },
      "expiresAt": {
        "type": "string",
        "format": "date-time"
      }
    },
    "required": [
      "ticket",
      "consentId",
      "popupUrl",
      "expiresAt"
    ],
    "description": "`POST /v1/connections/{slug}`. The ticket reaches the popup by `postMessage`, never in a URL."
  },
  "Continuation": {
    "type": "object",
    "properties": {
      "previous_token": {
        "type": "string"
      }
    },
    "required": [
      "previous_token"
    ]
  },
  "Conversation": {
    "type": "object",
    "properties": {
      "id": {
        "type": "string"
      },
      "title": {
        "type": "string"
      },
      "agent": {
        "type": "string",
        "description": "The agent of the newest turn."
      },
      "pinned": {
        "type": "boolean"
      },
      "updatedAt": {
        "type": "string",
        "format": "date-time"
      },
      "status": {
        "type": "string",
        "enum": [
          "running",
          "waiting",
          "done",
          "failed",
          "stopped"
        ],
        "description": "The status of the newest turn in `messages`."
      },
      "messages": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "role": {
              "type": "string"
            },
            "parts": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "type": {
                    "type": "string"
                  }
                },
                "required": [
                  "type"
                ]
              }
            }
          },
          "required": [
            "id",
            "role",
            "parts"
          ],
          "description": "The AI SDK's `UIMessage`."
        }
      },
      "nextCursor": {
        "type": "string",
        "description": "Leads to the earlier messages of a conversation that is too long for one reply."
      }
    },
    "required": [
      "agent",
      "id",
      "messages",
      "status",
      "title",
      "updatedAt"
    ],
    "description": "`GET /v1/conversations/{id}[?cursor=|?newest=true|?version=]`. `Message` is the AI SDK's `UIMessage`."
  },
  "ConversationPage": {
    "type": "object",
    "properties": {
      "conversations": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "title": {
              "type": "string"
            },
            "agent": {
              "type": "string",
              "description": "The agent of the newest turn."
            },
            "pinned": {
              "type": "boolean"
            },
            "updatedAt": {
              "type": "string",
              "format": "date-time"
            }
          },
          "required": [
            "id",
            "title",
            "agent",
            "updatedAt"
          ]
        }
      },
      "nextCursor": {
        "type": "string"
      },
      "incomplete": {
        "type": "boolean",
        "description": "The search has not been through every conversation yet. Asking again takes it further."
      }
    },
    "required": [
      "conversations"
    ],
    "description": "`GET /v1/conversations[?cursor=&search=&pinned=]`, newest first."
  },
  "ConversationSummary": {
    "type": "object",
    "properties": {
      "id": {
        "type": "string"
      },
      "title": {
        "type": "string"
      },
      "agent": {
        "type": "string",
        "description": "The agent of the newest turn."
      },
      "pinned": {
        "type": "boolean"
      },
      "updatedAt": {
        "type": "string",
        "format": "date-time"
      }
    },
    "required": [
      "id",
      "title",
      "agent",
      "updatedAt"
    ]
  },
  "CustomerRef": {
    "type": "object",
    "properties": {
      "customer_id": {
        "type": "string"
      }
    },
    "required": [
      "customer_id"
    ]
  },
  "Disconnected": {
    "type": "object",
    "properties": {
      "disconnected": {
        "type": "integer"
      }
    },
    "required": [
      "disconnected"
    ]
  },
  "Disconnection": {
    "type": "object",
    "properties": {
      "revocation": {
        "type": "string",
        "enum": [
          "revoked",
          "failed",
          "unsupported",
          "no_grant"
        ]
      }
    },
    "required": [
      "revocation"
    ],
    "description": "`DELETE /v1/connections/{slug}`. The grant is gone here whatever the provider said."
  },
  "Erased": {
    "type": "object",
    "properties": {
      "erased": {
        "type": "integer"
      }
    },
    "required": [
      "erased"
    ]
  },
  "Error": {
    "type": "object",
    "properties": {
      "error": {
        "type": "object",
        "properties": {
          "retryAfterSeconds": {
            "type": "integer",
            "description": "Sent as `Retry-After` too."
          },
          "connector": {
            "type": "string",
            "description": "With `authorization_required`: the slug to connect."
          },
          "accountId": {
            "type": "string",
            "description": "With `authorization_required`: which account, if the user has several there."
          },
          "cardId": {
            "type": "string",
            "description": "With `approval_required`: the card to answer."
          },
          "approvers": {
            "type": "string",
            "description": "With `approval_required`: who decides, if not the caller."
          },
          "url": {
            "type": "string",
            "description": "For a member: a page where they can connect or approve. It needs their own sign-in."
          },
          "capability": {
            "type": "string",
            "const": "sampling",
            "description": "With `config_error`: what a re-export client would have to offer for the call to go on."
          },
          "code": {
            "type": "string",
            "enum": [
              "unauthenticated",
              "forbidden",
              "not_found",
              "invalid_request",
              "authorization_required",
              "approval_required",
              "tool_missing",
              "too_many_tools",
              "call_limit",
              "rate_limited",
              "budget_exceeded",
              "too_large",
              "conflict",
              "outcome_unknown",
              "unavailable",
              "auth_expired",
              "config_error",
              "unreachable"
            ]
          },
          "message": {
            "type": "string"
          }
        },
        "required": [
          "code",
          "message"
        ],
        "description": "The `error` member of an HTTP reply. Its message names the cause and the remedy."
      }
    },
    "required": [
      "error"
    ]
  },
  "FlowRun": {
    "type": "object",
    "properties": {
      "id": {
        "type": "string"
      },
      "flow": {
        "type": "string"
      },
      "status": {
        "type": "string",
        "enum": [
          "running",
          "waiting",
          "done",
          "failed",
          "stopped"
        ],
        "description": "A run is `waiting` while a card is open. No runtime holds it then."
      },
      "createdAt": {
        "type": "string",
        "format": "date-time"
      },
      "input": {
        "type": "object",
        "additionalProperties": {}
      },
      "steps": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "status": {
              "type": "string",
              "enum": [
                "done",
                "skipped",
                "failed"
              ]
            },
            "output": {
              "description": "A tool's structured content, else its text, parsed if it is JSON. An agent's answer."
            },
            "error": {
              "type": "object",
              "properties": {
                "retryAfterSeconds": {
                  "type": "integer",
                  "description": "Sent as `Retry-After` too."
                },
                "connector": {
                  "type": "string",
                  "description": "With `authorization_required`: the slug to connect."
                },
                "accountId": {
                  "type": "string",
                  "description": "With `authorization_required`: which account, if the user has several there."
                },
                "cardId": {
                  "type": "string",
                  "description": "With `approval_required`: the card to answer."
                },
                "approvers": {
                  "type": "string",
                  "description": "With `approval_required`: who decides, if not the caller."
                },
                "url": {
                  "type": "string",
                  "description": "For a member: a page where they can connect or approve. It needs their own sign-in."
                },
                "capability": {
                  "type": "string",
                  "const": "sampling",
                  "description": "With `config_error`: what a re-export client would have to offer for the call to go on."
                },
                "code": {
                  "type": "string",
                  "enum": [
                    "unauthenticated",
                    "forbidden",
                    "not_found",
                    "invalid_request",
                    "authorization_required",
                    "approval_required",
                    "tool_missing",
                    "too_many_tools",
                    "call_limit",
                    "rate_limited",
                    "budget_exceeded",
                    "too_large",
                    "conflict",
                    "outcome_unknown",
                    "unavailable",
                    "auth_expired",
                    "config_error",
                    "unreachable"
                  ]
                },
                "message": {
                  "type": "string"
                }
              },
              "required": [
                "code",
                "message"
              ],
              "description": "The `error` member of an HTTP reply. Its message names the cause and the remedy."
            },
            "sessionLost": {
              "type": "boolean",
              "description": "As in the result of the step's call."
            }
          },
          "required": [
            "id",
            "status"
          ],
          "description": "A step that has ended. In a flow's journal it is the value `step` at the step's index."
        }
      },
      "cards": {
        "type": "array",
        "items": {
          "anyOf": [
            {
              "type": "object",
              "properties": {
                "url": {
                  "type": "string"
                },
                "id": {
                  "type": "string"
                },
                "state": {
                  "type": "string",
                  "enum": [
                    "pending",
                    "accepted",
                    "declined",
                    "dismissed",
                    "cancelled",
                    "expired"
                  ],
                  "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
                },
                "expiresAt": {
                  "type": "string",
                  "format": "date-time"
                },
                "decisions": {
                  "type": "array",
                  "items": {
                    "type": "object",
                    "properties": {
                      "userId": {
                        "type": "string"
                      },
                      "by": {
                        "type": "string",
                        "description": "The approver's name and address."
                      },
                      "action": {
                        "type": "string",
                        "enum": [
                          "accept",
                          "decline"
                        ]
                      },
                      "reason": {
                        "type": "string",
                        "description": "For the caller and the model. Up to 1,000 characters."
                      },
                      "meets": {
                        "type": "array",
                        "items": {
                          "type": "string"
                        },
                        "description": "The ids of the card's `approvers` that it answers for."
                      },
                      "at": {
                        "type": "string",
                        "format": "date-time"
                      }
                    },
                    "required": [
                      "userId",
                      "by",
                      "action",
                      "meets",
                      "at"
                    ]
                  },
                  "description": "What the `approvers` of an approval have said so far."
                },
                "content": {
                  "type": "object",
                  "additionalProperties": {},
                  "description": "The form values of an accepted question."
                },
                "kind": {
                  "type": "string",
                  "const": "connect"
                },
                "connector": {
                  "type": "string"
                },
                "displayName": {
                  "type": "string"
                },
                "reason": {
                  "type": "string",
                  "enum": [
                    "not_connected",
                    "needs_reconnect",
                    "more_access"
                  ]
                },
                "scopes": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  },
                  "description": "With `more_access`: the scopes that the server asked for."
                },
                "accountId": {
                  "type": "string",
                  "description": "Which account to connect again, and its name, if the user has several."
                },
                "account": {
                  "type": "string"
                }
              },
              "required": [
                "connector",
                "displayName",
                "expiresAt",
                "id",
                "kind",
                "reason",
                "state"
              ]
            },
            {
              "type": "object",
              "properties": {
                "url": {
                  "type": "string"
                },
                "id": {
                  "type": "string"
                },
                "state": {
                  "type": "string",
                  "enum": [
                    "pending",
                    "accepted",
                    "declined",
                    "dismissed",
                    "cancelled",
                    "expired"
                  ],
                  "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
                },
                "expiresAt": {
                  "type": "string",
                  "format": "date-time"
                },
                "decisions": {
                  "type": "array",
                  "items": {
                    "type": "object",
                    "properties": {
                      "userId": {
                        "type": "string"
                      },
                      "by": {
                        "type": "string",
                        "description": "The approver's name and address."
                      },
                      "action": {
                        "type": "string",
                        "enum": [
                          "accept",
                          "decline"
                        ]
                      },
                      "reason": {
                        "type": "string",
                        "description": "For the caller and the model. Up to 1,000 characters."
                      },
                      "meets": {
                        "type": "array",
                        "items": {
                          "type": "string"
                        },
                        "description": "The ids of the card's `approvers` that it answers for."
                      },
                      "at": {
                        "type": "string",
                        "format": "date-time"
                      }
                    },
                    "required": [
                      "userId",
                      "by",
                      "action",
                      "meets",
                      "at"
                    ]
                  },
                  "description": "What the `approvers` of an approval have said so far."
                },
                "content": {
                  "type": "object",
                  "additionalProperties": {},
                  "description": "The form values of an accepted question."
                },
                "kind": {
                  "type": "string",
                  "const": "approval"
                },
                "path": {
                  "type": "string"
                },
                "name": {
                  "type": "string"
                },
                "connector": {
                  "type": "string"
                },
                "displayName": {
                  "type": "string"
                },
                "arguments": {
                  "type": "object",
                  "additionalProperties": {}
                },
                "title": {
                  "type": "string",
                  "description": "The server's title for the tool."
                },
                "account": {
                  "type": "string",
                  "description": "The account that the call acts as, in words, if the user has several or its provider names it."
                },
                "signedInAs": {
                  "type": "string",
                  "description": "The provider's name for that account. The call does not run if it has changed."
                },
                "sources": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  },
                  "description": "Set when the guard holds the call: the names of what the model has read from."
                },
                "repeats": {
                  "type": "string",
                  "enum": [
                    "sent",
                    "unknown"
                  ],
                  "description": "Set when another version of the chat made this very write, or may have."
                },
                "readOnly": {
                  "type": "boolean",
                  "description": "Whether the tool only reads, by its server's word."
                },
                "covers": {
                  "type": "array",
                  "items": {
                    "type": "object",
                    "properties": {
                      "connector": {
                        "type": "string"
                      },
                      "path": {
                        "type": "string",
                        "description": "One tool. Without it, any read at the connector."
                      },
                      "source": {
                        "type": "string",
                        "description": "What the model has read from. Without it, the allowance answers a rule that asks."
                      },
                      "version": {
                        "type": "string",
                        "description": "A digest of the connector and the tool's definition. The allowance lapses if they change."
                      },
                      "accountId": {
                        "type": "string",
                        "description": "Once given: the account that it holds for, which is that of its card."
                      }
                    },
                    "required": [
                      "version"
                    ],
                    "description": "One thing that an approval which lasts can allow. A call may need several."
                  },
                  "description": "What an answer with `remember` allows. Without this, an approval holds once."
                },
                "approvers": {
                  "type": "array",
                  "items": {
                    "type": "object",
                    "properties": {
                      "id": {
                        "type": "string",
                        "description": "A digest of the condition, which itself stays in the control plane."
                      },
                      "who": {
                        "type": "string",
                        "description": "In words, such as \"someone in finance\"."
                      }
                    },
                    "required": [
                      "id",
                      "who"
                    ],
                    "description": "Those who meet an `approvers` condition. One of them has to approve."
                  },
                  "description": "Set when others decide. Each entry needs an approval, and the caller can only withdraw."
                },
                "requestedBy": {
                  "type": "string",
                  "description": "With `approvers`: the caller's name and address."
                },
                "thenAsks": {
                  "type": "string",
                  "description": "On the caller's own card: who is asked once they have approved."
                },
                "waitsMs": {
                  "type": "number",
                  "description": "How long the card waits, if a rule says."
                }
              },
              "required": [
                "arguments",
                "displayName",
                "expiresAt",
                "id",
                "kind",
                "name",
                "path",
                "state"
              ]
            },
            {
              "type": "object",
              "properties": {
                "url": {
                  "type": "string"
                },
                "id": {
                  "type": "string"
                },
                "state": {
                  "type": "string",
                  "enum": [
                    "pending",
                    "accepted",
                    "declined",
                    "dismissed",
                    "cancelled",
                    "expired"
                  ],
                  "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
                },
                "expiresAt": {
                  "type": "string",
                  "format": "date-time"
                },
                "decisions": {
                  "type": "array",
                  "items": {
                    "type": "object",
                    "properties": {
                      "userId": {
                        "type": "string"
                      },
                      "by": {
                        "type": "string",
                        "description": "The approver's name and address."
                      },
                      "action": {
                        "type": "string",
                        "enum": [
                          "accept",
                          "decline"
                        ]
                      },
                      "reason": {
                        "type": "string",
                        "description": "For the caller and the model. Up to 1,000 characters."
                      },
                      "meets": {
                        "type": "array",
                        "items": {
                          "type": "string"
                        },
                        "description": "The ids of the card's `approvers` that it answers for."
                      },
                      "at": {
                        "type": "string",
                        "format": "date-time"
                      }
                    },
                    "required": [
                      "userId",
                      "by",
                      "action",
                      "meets",
                      "at"
                    ]
                  },
                  "description": "What the `approvers` of an approval have said so far."
                },
                "content": {
                  "type": "object",
                  "additionalProperties": {},
                  "description": "The form values of an accepted question."
                },
                "kind": {
                  "type": "string",
                  "const": "question"
                },
                "connector": {
                  "type": "string"
                },
                "displayName": {
                  "type": "string"
                },
                "question": {
                  "anyOf": [
                    {
                      "type": "object",
                      "properties": {
                        "mode": {
                          "type": "string",
                          "const": "form"
                        },
                        "message": {
                          "type": "string"
                        },
                        "requestedSchema": {
                          "type": "object",
                          "additionalProperties": {}
                        }
                      },
                      "required": [
                        "mode",
                        "message",
                        "requestedSchema"
                      ]
                    },
                    {
                      "type": "object",
                      "properties": {
                        "mode": {
                          "type": "string",
                          "const": "url"
                        },
                        "message": {
                          "type": "string"
                        },
                        "url": {
                          "type": "string"
                        }
                      },
                      "required": [
                        "mode",
                        "message",
                        "url"
                      ]
                    }
                  ],
                  "description": "A server's question for the person (MCP elicitation)."
                }
              },
              "required": [
                "connector",
                "displayName",
                "expiresAt",
                "id",
                "kind",
                "question",
                "state"
              ]
            }
          ]
        },
        "description": "What the run waits for, each with the page where a member can act on it."
      },
      "output": {
        "description": "The output of the last step that ran."
      },
      "error": {
        "type": "object",
        "properties": {
          "retryAfterSeconds": {
            "type": "integer",
            "description": "Sent as `Retry-After` too."
          },
          "connector": {
            "type": "string",
            "description": "With `authorization_required`: the slug to connect."
          },
          "accountId": {
            "type": "string",
            "description": "With `authorization_required`: which account, if the user has several there."
          },
          "cardId": {
            "type": "string",
            "description": "With `approval_required`: the card to answer."
          },
          "approvers": {
            "type": "string",
            "description": "With `approval_required`: who decides, if not the caller."
          },
          "url": {
            "type": "string",
            "description": "For a member: a page where they can connect or approve. It needs their own sign-in."
          },
          "capability": {
            "type": "string",
            "const": "sampling",
            "description": "With `config_error`: what a re-export client would have to offer for the call to go on."
          },
          "code": {
            "type": "string",
            "enum": [
              "unauthenticated",
              "forbidden",
              "not_found",
              "invalid_request",
              "authorization_required",
              "approval_required",
              "tool_missing",
              "too_many_tools",
              "call_limit",
              "rate_limited",
              "budget_exceeded",
              "too_large",
              "conflict",
              "outcome_unknown",
              "unavailable",
              "auth_expired",
              "config_error",
              "unreachable"
            ]
          },
          "message": {
            "type": "string"
          }
        },
        "required": [
          "code",
          "message"
        ],
        "description": "The `error` member of an HTTP reply. Its message names the cause and the remedy."
      }
    },
    "required": [
      "id",
      "flow",
      "status",
      "createdAt",
      "input",
      "steps",
      "cards"
    ],
    "description": "`POST /v1/flows/{name}/runs` with `{input}`, and `GET /v1/flows/{name}/runs/{id}`."
  },
  "FlowRunRequest": {
    "type": "object",
    "properties": {
      "input": {
        "type": "object",
        "additionalProperties": {}
      }
    }
  },
  "HostApprovalList": {
    "type": "object",
    "properties": {
      "approvals": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "caller": {
              "type": "object",
              "properties": {
                "external_user_id": {
                  "type": "string"
                },
                "customer_id": {
                  "type": "string"
                }
              },
              "required": [
                "external_user_id"
              ],
              "description": "An embedded caller, as their host knows them."
            },
            "id": {
              "type": "string"
            },
            "state": {
              "type": "string",
              "enum": [
                "pending",
                "accepted",
                "declined",
                "dismissed",
                "cancelled",
                "expired"
              ],
              "description": "`dismissed` is \"Not now\"; `cancelled` follows a new message, Stop or a switch of account."
            },
            "expiresAt": {
              "type": "string",
              "format": "date-time"
            },
            "decisions": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "userId": {
                    "type": "string"
                  },
                  "by": {
                    "type": "string",
                    "description": "The approver's name and address."
                  },
                  "action": {
                    "type": "string",
                    "enum": [
                      "accept",
                      "decline"
                    ]
                  },
                  "reason": {
                    "type": "string",
                    "description": "For the caller and the model. Up to 1,000 characters."
                  },
                  "meets": {
                    "type": "array",
                    "items": {
                      "type": "string"
                    },
                    "description": "The ids of the card's `approvers` that it answers for."
                  },
                  "at": {
                    "type": "string",
                    "format": "date-time"
                  }
                },
                "required": [
                  "userId",
                  "by",
                  "action",
                  "meets",
                  "at"
                ]
              },
              "description": "What the `approvers` of an approval have said so far."
            },
            "content": {
              "type": "object",
              "additionalProperties": {},
              "description": "The form values of an accepted question."
            },
            "kind": {
              "type": "string",
              "const": "approval"
            },
            "path": {
              "type": "string"
            },
            "name": {
              "type": "string"
            },
            "connector": {
              "type": "string"
            },
            "displayName": {
              "type": "string"
            },
            "arguments": {
              "type": "object",
              "additionalProperties": {}
            },
            "title": {
              "type": "string",
              "description": "The server's title for the tool."
            },
            "account": {
              "type": "string",
              "description": "The account that the call acts as, in words, if the user has several or its provider names it."
            },
            "signedInAs": {
              "type": "string",
              "description": "The provider's name for that account. The call does not run if it has changed."
            },
            "sources": {
              "type": "array",
              "items": {
                "type": "string"
              },
              "description": "Set when the guard holds the call: the names of what the model has read from."
            },
            "repeats": {
              "type": "string",
              "enum": [
                "sent",
                "unknown"
              ],
              "description": "Set when another version of the chat made this very write, or may have."
            },
            "readOnly": {
              "type": "boolean",
              "description": "Whether the tool only reads, by its server's word."
            },
            "covers": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "connector": {
                    "type": "string"
                  },
                  "path": {
                    "type": "string",
                    "description": "One tool. Without it, any read at the connector."
                  },
                  "source": {
                    "type": "string",
                    "description": "What the model has read from. Without it, the allowance answers a rule that asks."
                  },
                  "version": {
                    "type": "string",
                    "description": "A digest of the connector and the tool's definition. The allowance lapses if they change."
                  },
                  "accountId": {
                    "type": "string",
                    "description": "Once given: the account that it holds for, which is that of its card."
                  }
                },
                "required": [
                  "version"
                ],
                "description": "One thing that an approval which lasts can allow. A call may need several."
              },
              "description": "What an answer with `remember` allows. Without this, an approval holds once."
            },
            "approvers": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "id": {
                    "type": "string",
                    "description": "A digest of the condition, which itself stays in the control plane."
                  },
                  "who": {
                    "type": "string",
                    "description": "In words, such as \"someone in finance\"."
                  }
                },
                "required": [
                  "id",
                  "who"
                ],
                "description": "Those who meet an `approvers` condition. One of them has to approve."
              },
              "description": "Set when others decide. Each entry needs an approval, and the caller can only withdraw."
            },
            "requestedBy": {
              "type": "string",
              "description": "With `approvers`: the caller's name and address."
            },
            "thenAsks": {
              "type": "string",
              "description": "On the caller's own card: who is asked once they have approved."
            },
            "waitsMs": {
              "type": "number",
              "description": "How long the card waits, if a rule says."
            }
          },
          "required": [
            "arguments",
            "displayName",
            "expiresAt",
            "id",
            "kind",
            "name",
            "path",
            "state"
          ],
          "description": "Another person's call."
        },
        "description": "One that is `pending` waits for an approver. Any other waits for you to resume its caller."
      },
      "next_cursor": {
        "type": "string"
      }
    },
    "required": [
      "approvals"
    ],
    "description": "`GET /v1/orgs/{org}/projects/{project}/approvals`"
  },
  "InvokeRequest": {
    "type": "object",
    "properties": {
      "path": {
        "type": "string"
      },
      "arguments": {
        "type": "object",
        "additionalProperties": {}
      },
      "account": {
        "type": "string",
        "description": "The name or id of the account to act as. Without it, the user's default."
      }
    },
    "required": [
      "path"
    ],
    "description": "`POST /v1/invoke`, which answers with a `ToolResult`."
  },
  "Link": {
    "anyOf": [
      {
        "type": "object",
        "properties": {
          "kind": {
            "type": "string",
            "const": "connect"
          },
          "connector": {
            "type": "string"
          },
          "consent_id": {
            "type": "string"
          },
          "url": {
            "type": "string",
            "description": "Send it to the user alone, and never to a model."
          },
          "expires_at": {
            "type": "string",
            "format": "date-time"
          }
        },
        "required": [
          "connector",
          "consent_id",
          "expires_at",
          "kind",
          "url"
        ]
      },
      {
        "type": "object",
        "properties": {
          "kind": {
            "type": "string",
            "const": "approval"
          },
          "card_id": {
            "type": "string"
          },
          "url": {
            "type": "string",
            "description": "Send it to the user alone, and never to a model."
          },
          "expires_at": {
            "type": "string",
            "format": "date-time"
          }
        },
        "required": [
          "card_id",
          "expires_at",
          "kind",
          "url"
        ]
      }
    ]
  },
  "LinkConfirmation": {
    "type": "object",
    "properties": {
      "external_user_id": {
        "type": "string"
      },
      "customer_id": {
        "type": "string"
      },
      "code": {
        "type": "string"
      }
    },
    "required": [
      "code",
      "external_user_id"
    ],
    "description": "`POST /v1/orgs/{org}/projects/{project}/links/confirm`. The user is whoever brought the code."
  },
  "LinkConfirmed": {
    "type": "object",
    "properties": {
      "connector": {
        "type": "string"
      },
      "account": {
        "type": "string",
        "description": "Which account was connected, where the provider reveals it."
      }
    },
    "required": [
      "connector"
    ]
  },
  "LinkRequest": {
    "type": "object",
    "properties": {
      "connector": {
        "type": "string"
      },
      "account": {
        "type": "string",
        "description": "The name or id of the account to connect again. It is needed if the user has several."
      },
      "add": {
        "type": "boolean",
        "description": "Connects one more account, beside those that the user has."
      },
      "card_id": {
        "type": "string"
      },
      "return_url": {
        "type": "string",
        "description": "A page of one of the project's `embed_origins`. Without it, connecting ends with a code."
      },
      "ttl_seconds": {
        "type": "integer",
        "description": "900 by default, and at most 3600."
      },
      "external_user_id": {
        "type": "string"
      },
      "customer_id": {
        "type": "string"
      },
      "attributes": {
        "type": "object",
        "additionalProperties": {},
        "description": "As in the user's tokens, since policy decides what they may connect."
      }
    },
    "required": [
      "external_user_id"
    ],
    "description": "`POST /v1/orgs/{org}/projects/{project}/links`"
  },
  "MemoryList": {
    "type": "object",
    "properties": {
      "memories": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string"
            },
            "text": {
              "type": "string"
            },
            "createdAt": {
              "type": "string",
              "format": "date-time"
            }
          },
          "required": [
            "id",
            "text",
            "createdAt"
          ],
          "description": "An item of `GET /v1/memories`, which answers `{memories}`. `DELETE /v1/memories/{id}` drops it."
        }
      }
    },
    "required": [
      "memories"
    ]
  },
  "ModelProbe": {
    "type": "object",
    "properties": {
      "ok": {
        "type": "boolean"
      },
      "stages": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "name": {
              "type": "string",
              "enum": [
                "text",
                "tool_call",
                "tool_result",
                "second_message"
              ]
            },
            "error": {
              "type": "object",
              "properties": {
                "retryAfterSeconds": {
                  "type": "integer",
                  "description": "Sent as `Retry-After` too."
                },
                "connector": {
                  "type": "string",
                  "description": "With `authorization_required`: the slug to connect."
                },
                "accountId": {
                  "type": "string",
                  "description": "With `authorization_required`: which account, if the user has several there."
                },
                "cardId": {
                  "type": "string",
                  "description": "With `approval_required`: the card to answer."
                },
                "approvers": {
                  "type": "string",
                  "description": "With `approval_required`: who decides, if not the caller."
                },
                "url": {
                  "type": "string",
                  "description": "For a member: a page where they can connect or approve. It needs their own sign-in."
                },
                "capability": {
                  "type": "string",
                  "const": "sampling",
                  "description": "With `config_error`: what a re-export client would have to offer for the call to go on."
                },
                "code": {
                  "type": "string",
                  "enum": [
                    "unauthenticated",
                    "forbidden",
                    "not_found",
                    "invalid_request",
                    "authorization_required",
                    "approval_required",
                    "tool_missing",
                    "too_many_tools",
                    "call_limit",
                    "rate_limited",
                    "budget_exceeded",
                    "too_large",
                    "conflict",
                    "outcome_unknown",
                    "unavailable",
                    "auth_expired",
                    "config_error",
                    "unreachable"
                  ]
                },
                "message": {
                  "type": "string"
                }
              },
              "required": [
                "code",
                "message"
              ],
              "description": "Why it failed, and what to change."
            },
            "durationMs": {
              "type": "number"
            },
            "providerModel": {
              "type": "string",
              "description": "The rest are as in an audit record."
            },
            "inputTokens": {
              "type": "number"
            },
            "cachedInputTokens": {
              "type": "number"
            },
            "cacheWriteTokens": {
              "type": "number"
            },
            "outputTokens": {
              "type": "number"
            },
            "cost": {
              "type": "number"
            }
          },
          "required": [
            "name",
            "durationMs"
          ]
        },
        "description": "Up to the first that failed."
      },
      "learned": {
        "type": "array",
        "items": {
          "type": "string"
        },
        "description": "How the model differs from what Gangway presumes, in words."
      }
    },
    "required": [
      "ok",
      "stages",
      "learned"
    ],
    "description": "`POST /v1/models/{name}/probe`. A model that does not work is a failed stage, not an error."
  },
  "Rename": {
    "type": "object",
    "properties": {
      "title": {
        "type": "string"
      },
      "pinned": {
        "type": "boolean"
      }
    }
  },
  "Resumed": {
    "type": "object",
    "properties": {
      "resumed": {
        "type": "integer"
      }
    },
    "required": [
      "resumed"
    ]
  },
  "Token": {
    "type": "object",
    "properties": {
      "access_token": {
        "type": "string"
      },
      "expires_in": {
        "type": "integer"
      },
      "runtime_url": {
        "type": "string"
      }
    },
    "required": [
      "access_token",
      "expires_in",
      "runtime_url"
    ]
  },
  "TokenRequest": {
    "type": "object",
    "properties": {
      "external_user_id": {
        "type": "string"
      },
      "customer_id": {
        "type": "string"
      },
      "attributes": {
        "type": "object",
        "additionalProperties": {}
      },
      "scopes": {
        "type": "array",
        "items": {
          "type": "string",
          "enum": [
            "chat",
            "invoke",
            "mcp"
          ]
        }
      },
      "ttl_seconds": {
        "type": "integer"
      }
    },
    "description": "`POST /v1/orgs/{org}/projects/{project}/tokens`"
  },
  "ToolList": {
    "type": "object",
    "properties": {
      "tools": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "path": {
              "type": "string"
            },
            "name": {
              "type": "string",
              "description": "The remote name."
            },
            "alias": {
              "type": "string",
              "description": "A name for a model: unique, lasting, and of a form that every provider takes."
            },
            "description": {
              "type": "string"
            },
            "inputSchema": {
              "type": "object",
              "additionalProperties": {}
            },
            "readOnly": {
              "type": "boolean",
              "description": "Whether it only reads, by its server's word."
            },
            "asks": {
              "type": "string",
              "enum": [
                "always",
                "sometimes",
                "never"
              ],
              "description": "Whether policy has a tool's calls wait for approval. `sometimes` depends on the arguments."
            }
          },
          "required": [
            "path",
            "name",
            "alias",
            "description",
            "inputSchema",
            "readOnly",
            "asks"
          ]
        }
      },
      "servers": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "slug": {
              "type": "string"
            },
            "displayName": {
              "type": "string"
            },
            "status": {
              "type": "string",
              "enum": [
                "connected",
                "not_connected",
                "needs_reconnect",
                "listing",
                "unavailable"
              ],
              "description": "A connector as one user finds it. `listing` means that its first tool list is on the way; `unavailable` that it has no tools to offer because the server or its settings are broken."
            },
            "connectable": {
              "type": "boolean",
              "description": "Whether each user connects their own account."
            },
            "grant": {
              "type": "object",
              "properties": {
                "state": {
                  "type": "string",
                  "enum": [
                    "connected",
                    "needs_reconnect",
                    "provider_unavailable"
                  ]
                },
                "account": {
                  "type": "string",
                  "description": "Which account is connected, where the provider reveals it."
                },
                "scopes": {
                  "type": "array",
                  "items": {
                    "type": "string"
                  }
                },
                "connectedAt": {
                  "type": "string",
                  "format": "date-time",
                  "description": "Changes with each consent, and with nothing else."
                },
                "lapsesAt": {
                  "type": "string",
                  "format": "date-time",
                  "description": "Set when there is no refresh token, so that the grant will end at this time."
                }
              },
              "required": [
                "state",
                "scopes",
                "connectedAt"
              ],
              "description": "That of the default account, as `status` is."
            },
            "accounts": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "state": {
                    "type": "string",
                    "enum": [
                      "connected",
                      "needs_reconnect",
                      "provider_unavailable"
                    ]
                  },
                  "account": {
                    "type": "string",
                    "description": "Which account is connected, where the provider reveals it."
                  },
                  "scopes": {
                    "type": "array",
                    "items": {
                      "type": "string"
                    }
                  },
                  "connectedAt": {
                    "type": "string",
                    "format": "date-time",
                    "description": "Changes with each consent, and with nothing else."
                  },
                  "lapsesAt": {
                    "type": "string",
                    "format": "date-time",
                    "description": "Set when there is no refresh token, so that the grant will end at this time."
                  },
                  "id": {
                    "type": "string"
                  },
                  "name": {
                    "type": "string",
                    "description": "What the user called it, or else what the provider does. No two at one connector are alike."
                  },
                  "default": {
                    "type": "boolean",
                    "description": "Whether a call that names no account acts as this one."
                  }
                },
                "required": [
                  "connectedAt",
                  "default",
                  "id",
                  "name",
                  "scopes",
                  "state"
                ],
                "description": "One of the accounts that a user has connected at one connector."
              },
              "description": "The accounts that the user has connected, if any, oldest first."
            },
            "closed": {
              "type": "string",
              "enum": [
                "suspended",
                "withdrawn"
              ],
              "description": "Why the user cannot use it. A `withdrawn` one is disabled or denied to them, and is listed only while they have a grant to disconnect."
            }
          },
          "required": [
            "slug",
            "displayName",
            "status",
            "connectable"
          ]
        }
      }
    },
    "required": [
      "tools",
      "servers"
    ],
    "description": "`GET /v1/tools[?agent=]`"
  },
  "ToolResult": {
    "type": "object",
    "properties": {
      "content": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "type": {
              "type": "string"
            }
          },
          "required": [
            "type"
          ],
          "description": "One MCP content block: `text`, `image`, `audio`, `resource`, `resource_link` or a newer kind."
        }
      },
      "structuredContent": {},
      "isError": {
        "type": "boolean"
      },
      "truncated": {
        "type": "boolean"
      },
      "sessionLost": {
        "type": "boolean",
        "description": "The call ran in a new session, so what the server kept from the user's earlier calls is gone."
      },
      "account": {
        "type": "string",
        "description": "The name of the account that the call acted as, if the user has several there."
      },
      "logs": {
        "type": "array",
        "items": {
          "type": "string"
        }
      }
    },
    "required": [
      "content",
      "isError"
    ],
    "description": "What a function printed reaches project admins, and everyone under `gangway dev`."
  },
  "UserDisconnection": {
    "type": "object",
    "properties": {
      "connector": {
        "type": "string"
      },
      "external_user_id": {
        "type": "string"
      },
      "customer_id": {
        "type": "string"
      }
    },
    "required": [
      "external_user_id"
    ]
  },
  "UserList": {
    "type": "object",
    "properties": {
      "users": {
        "type": "array",
        "items": {
          "type": "object",
          "properties": {
            "id": {
              "type": "string",
              "description": "`.user.id`, and the user's id in audit records."
            },
            "external_user_id": {
              "type": "string"
            },
            "customer_id": {
              "type": [
                "string",
                "null"
              ]
            },
            "suspended": {
              "type": "boolean"
            },
            "created_at": {
              "type": "string",
              "format": "date-time"
            },
            "connections": {
              "type": "array",
              "items": {
                "type": "object",
                "properties": {
                  "connector": {
                    "type": "string"
                  },
                  "state": {
                    "type": "string",
                    "enum": [
                      "connected",
                      "needs_reconnect",
                      "provider_unavailable"
                    ]
                  },
                  "connected_at": {
                    "type": "string",
                    "format": "date-time"
                  }
                },
                "required": [
                  "connector",
                  "state",
                  "connected_at"
                ]
              }
            }
          },
          "required": [
            "id",
            "external_user_id",
            "customer_id",
            "suspended",
            "created_at",
            "connections"
          ]
        }
      },
      "next_cursor": {
        "type": "string"
      }
    },
    "required": [
      "users"
    ]
  },
  "UserRef": {
    "type": "object",
    "properties": {
      "external_user_id": {
        "type": "string"
      },
      "customer_id": {
        "type": "string"
      }
    },
    "required": [
      "external_user_id"
    ],
    "description": "An embedded user as their host knows them. With no customer, it is the user who has none."
  }
};
