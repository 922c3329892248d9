import type { ResourceKind } from './resources.ts';

export type ResourceVerb = 'create' | 'update' | 'delete' | 'rollback' | 'suspend' | 'resume';

/** The `action` of an audit record. The console does not compile without words for each. */
export type AuditAction =
  | 'connect'
  | 'disconnect'
  | `${ResourceKind}.${ResourceVerb}`
  | `approval.${'accept' | 'decline'}`
  | `audit.${'export' | 'read_arguments' | 'set_retention'}`
  | `budget.${'low' | 'spent'}`
  | `client.${'allow' | 'limit' | 'revoke'}`
  | `connector.${'disconnect' | 'discover' | 'reset_registration'}`
  | `${'customer' | 'embedded_user'}.erase`
  | `group.${'create' | 'rename' | 'delete' | 'add' | 'remove'}`
  | 'instructions.accept'
  | `organisation.${'create' | 'rename' | 'suspend' | 'resume'}`
  | `person.${'invite' | 'provision' | 'update' | 'suspend' | 'resume' | 'remove'}`
  | `person.${'sign_in' | 'sign_in_failed' | 'end_session'}`
  | `person.${'change_password' | 'forgot_password' | 'reset_link'}`
  | 'project.deploy'
  | `sso.${'test' | 'update' | 'remove' | 'require' | 'allow_passwords' | 'recover'}`
  | `token.${'create' | 'revoke'}`
  | `tool.${'accept' | 'expose' | 'prune'}`
  | 'variables.update'
  | `webhook.${'create' | 'update' | 'delete' | 'rotate_secret'}`;
