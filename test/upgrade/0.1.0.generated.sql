-- {"org":"org-dab99a1f9da7","serviceToken":"gws_vq2EaOaibI6o-UzcyQ63NiQ2ViUg1i-NUcRUJ1HdWfg"}
CREATE TABLE public.api_tokens (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid,
    user_id uuid,
    name text NOT NULL,
    token_hash text NOT NULL,
    scopes text[] NOT NULL,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    created_by text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.audit_batches (
    id bigint NOT NULL,
    records text NOT NULL
);
CREATE SEQUENCE public.audit_batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_batches_id_seq OWNED BY public.audit_batches.id;
CREATE TABLE public.audit_records (
    org_id uuid NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    id uuid NOT NULL,
    project_id uuid,
    user_id uuid,
    run_id uuid,
    duration_ms integer,
    input_tokens integer,
    output_tokens integer,
    type text NOT NULL,
    actor text,
    customer text,
    action text,
    agent text,
    door text,
    connector text,
    target text NOT NULL,
    decision text,
    rule text,
    outcome text NOT NULL,
    request_id text,
    detail text
);
CREATE TABLE public.audit_settings (
    org_id uuid NOT NULL,
    retention_days integer NOT NULL
);
CREATE TABLE public.cards (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    run_id uuid,
    fingerprint text NOT NULL,
    kind text NOT NULL,
    connector text,
    request text NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    content text,
    spent boolean DEFAULT false NOT NULL,
    noticed boolean DEFAULT false NOT NULL,
    answered_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.catalogs (
    connector_id uuid NOT NULL,
    org_id uuid NOT NULL,
    revision integer NOT NULL
);
CREATE TABLE public.change_counter (
    id boolean NOT NULL,
    seq bigint NOT NULL
);
CREATE TABLE public.changes (
    seq bigint NOT NULL,
    change jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.claims (
    key text NOT NULL,
    org_id uuid,
    owner text NOT NULL,
    version bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.claims_version_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.claims_version_seq OWNED BY public.claims.version;
CREATE TABLE public.connector_suspensions (
    project_id uuid NOT NULL,
    slug text NOT NULL,
    org_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.consents (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    user_id uuid NOT NULL,
    holder_id uuid NOT NULL,
    subject text NOT NULL,
    as_admin boolean NOT NULL,
    step text NOT NULL,
    message text,
    ticket_hash text,
    state_hash text,
    cookie_hash text,
    registration_id uuid,
    verifier text,
    scopes text[] DEFAULT '{}'::text[] NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT "CHK_a8d3fc2df8dbeb70848cb3d06c" CHECK ((verifier ~~ 'gw1.%'::text))
);
CREATE TABLE public.conversations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    client_id text NOT NULL,
    title text NOT NULL,
    agent text NOT NULL,
    turns integer NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.grants (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    user_id uuid,
    holder_id uuid NOT NULL,
    registration_id uuid NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    state text NOT NULL,
    tokens text,
    renewable boolean NOT NULL,
    account text,
    scopes text[] DEFAULT '{}'::text[] NOT NULL,
    requested_scopes text[] DEFAULT '{}'::text[] NOT NULL,
    wanted_scopes text[] DEFAULT '{}'::text[] NOT NULL,
    refresh_at timestamp with time zone,
    usable_until timestamp with time zone,
    sweep_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    problem text,
    connected_by uuid,
    used_at timestamp with time zone DEFAULT now() NOT NULL,
    connected_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_6e77db1af6aad80269e26b6b5a" CHECK ((tokens ~~ 'gw1.%'::text))
);
CREATE TABLE public.key_holders (
    node uuid NOT NULL,
    key_names text[] NOT NULL,
    sealing_key text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.listing_contents (
    connector_id uuid NOT NULL,
    hash text NOT NULL,
    org_id uuid NOT NULL,
    definitions text[] NOT NULL,
    facts json NOT NULL
);
CREATE TABLE public.listings (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    user_id uuid,
    holder text NOT NULL,
    connected_at text,
    epoch integer DEFAULT 0 NOT NULL,
    content_hash text,
    usable boolean DEFAULT false NOT NULL,
    failure json,
    failures integer DEFAULT 0 NOT NULL,
    listed_at timestamp with time zone,
    attempted_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone,
    listens boolean DEFAULT false NOT NULL,
    declined text
);
CREATE TABLE public.memories (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    text text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE public.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.migrations_id_seq OWNED BY public.migrations.id;
CREATE TABLE public.organisations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    slug text NOT NULL,
    name text NOT NULL,
    suspended_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.project_admins (
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    org_id uuid NOT NULL
);
CREATE TABLE public.projects (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    slug text NOT NULL,
    suspended_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.registrations (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    status text NOT NULL,
    auth text NOT NULL,
    url_hash text NOT NULL,
    provider text NOT NULL,
    source text NOT NULL,
    client_id text NOT NULL,
    redirect_uri text NOT NULL,
    pinned boolean NOT NULL,
    secret text,
    secret_expires_at timestamp with time zone,
    auth_method text,
    scope_on_refresh boolean,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_b0a075519d252562bd88b73bf4" CHECK ((secret ~~ 'gw1.%'::text))
);
CREATE TABLE public.removals (
    org_id uuid NOT NULL,
    email text NOT NULL,
    sso_issuer text,
    sso_subject text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.resources (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    source text NOT NULL,
    code text,
    spec text NOT NULL,
    secrets text,
    deployed_hash text,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_7219d660f0fd292411d33674dc" CHECK ((secrets ~~ 'gw1.%'::text))
);
CREATE TABLE public.revisions (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    source text,
    code text,
    diff text NOT NULL,
    author text NOT NULL,
    origin text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.run_writes (
    run_id uuid NOT NULL,
    seq integer NOT NULL,
    version bigint NOT NULL,
    entries text
);
CREATE TABLE public.runs (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    conversation_id uuid,
    turn integer,
    kind text NOT NULL,
    name text NOT NULL,
    key text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    stop_requested boolean DEFAULT false NOT NULL,
    subject text NOT NULL,
    input text NOT NULL,
    writes integer DEFAULT 0 NOT NULL,
    length bigint NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    offered_at timestamp with time zone
);
CREATE TABLE public.runtime_credentials (
    token_hash text NOT NULL,
    name text NOT NULL,
    org_ids uuid[],
    expires_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sessions (
    token_hash text NOT NULL,
    org_id uuid NOT NULL,
    user_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sign_in_attempts (
    key text NOT NULL,
    count integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);
CREATE TABLE public.sign_in_links (
    user_id uuid NOT NULL,
    org_id uuid NOT NULL,
    token_hash text NOT NULL,
    issued_by uuid,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.signing_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    public_key jsonb NOT NULL,
    private_key text NOT NULL,
    signs_from timestamp with time zone NOT NULL,
    CONSTRAINT "CHK_6927b446e5b207d3827df7fa6b" CHECK ((private_key ~~ 'gw1.%'::text))
);
CREATE TABLE public.sso_providers (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    issuer text NOT NULL,
    client_id text NOT NULL,
    client_secret text NOT NULL,
    scopes text[] NOT NULL,
    domains text[] NOT NULL,
    groups_claim text NOT NULL,
    sign_in_hours integer NOT NULL,
    CONSTRAINT "CHK_0307a8f5598d5206bdc80a8c71" CHECK ((client_secret ~~ 'gw1.%'::text))
);
CREATE TABLE public.tool_changes (
    id bigint NOT NULL,
    org_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    diff text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.tool_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tool_changes_id_seq OWNED BY public.tool_changes.id;
CREATE TABLE public.tool_definitions (
    connector_id uuid NOT NULL,
    hash text NOT NULL,
    org_id uuid NOT NULL,
    name text NOT NULL,
    json text NOT NULL,
    current boolean NOT NULL,
    accepted boolean NOT NULL
);
CREATE TABLE public.tools (
    connector_id uuid NOT NULL,
    name text NOT NULL,
    org_id uuid NOT NULL,
    path text NOT NULL,
    holds_path boolean NOT NULL,
    present boolean NOT NULL,
    exposed boolean,
    definition_hash text NOT NULL,
    accepted_hash text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.usage (
    project_id uuid NOT NULL,
    dimension text NOT NULL,
    hours smallint NOT NULL,
    start integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    org_id uuid NOT NULL,
    calls double precision NOT NULL,
    errors double precision NOT NULL,
    refusals double precision NOT NULL,
    total_ms double precision NOT NULL,
    max_ms double precision NOT NULL,
    model_steps double precision NOT NULL,
    input_tokens double precision NOT NULL,
    output_tokens double precision NOT NULL
);
CREATE TABLE public.users (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    kind text NOT NULL,
    email text,
    name text,
    org_admin boolean DEFAULT false NOT NULL,
    ai_access boolean DEFAULT true NOT NULL,
    groups text[] DEFAULT '{}'::text[] NOT NULL,
    assigned_groups text[] DEFAULT '{}'::text[] NOT NULL,
    provider_groups text[] DEFAULT '{}'::text[] NOT NULL,
    attributes text DEFAULT '{}'::text NOT NULL,
    project_id uuid,
    customer_id text DEFAULT ''::text NOT NULL,
    external_user_id text,
    invited boolean DEFAULT false NOT NULL,
    password_hash text,
    sso_issuer text,
    sso_subject text,
    signed_in_at timestamp with time zone,
    sign_in_due_at timestamp with time zone,
    suspended_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.variables (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    name text NOT NULL,
    value text NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_79b5afc5a86eacc14066498037" CHECK ((value ~~ 'gw1.%'::text))
);
ALTER TABLE ONLY public.audit_batches ALTER COLUMN id SET DEFAULT nextval('public.audit_batches_id_seq'::regclass);
ALTER TABLE ONLY public.claims ALTER COLUMN version SET DEFAULT nextval('public.claims_version_seq'::regclass);
ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);
ALTER TABLE ONLY public.tool_changes ALTER COLUMN id SET DEFAULT nextval('public.tool_changes_id_seq'::regclass);
INSERT INTO public.api_tokens VALUES ('2d9a8a43-e1e8-4e64-9fd6-a18955888710', 'dbfac17e-5a99-4b13-944d-f21963bf0577', NULL, 'b5e641dd-d42e-4b80-89de-b486389e4c5e', 'admin', 'JQp27L_OOlXiOjSYHuwwMTtJnrDoPqC7B_bI4WjW14k', '{admin}', NULL, '2027-01-02 10:13:19.19407+00', NULL, '2027-01-02 10:13:19.178653+00');
INSERT INTO public.api_tokens VALUES ('d3c8571b-f778-4d01-a740-2efae55901ba', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', NULL, 'host', 'p7PtvdLlnwiBtCFQ_s_AF_T5hILJbHBQOAIxeZlUyfM', '{tokens}', NULL, '2027-01-02 10:13:19.234597+00', NULL, '2027-01-02 10:13:19.178653+00');
INSERT INTO public.audit_batches VALUES (1, '[{"id":"003d6bf2-71fd-4ec9-b940-79984e4df6b8","at":"2027-01-02T10:13:19.444Z","org_id":"dbfac17e-5a99-4b13-944d-f21963bf0577","project_id":"7014feec-23d9-4a1e-b7b7-cd75170fa241","user_id":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","type":"call","door":"invoke","decision":"allow","agent":"api","target":"/lib/gangway/ai/remember","rule":"built-in","outcome":"ok","request_id":"a65eb6b38b3849f9a8baf109395c5f2c","duration_ms":10}]');
INSERT INTO public.audit_batches VALUES (2, '[{"id":"c5637f0e-76de-4001-a191-7d11aea25a7d","at":"2027-01-02T10:13:19.474Z","org_id":"dbfac17e-5a99-4b13-944d-f21963bf0577","project_id":"7014feec-23d9-4a1e-b7b7-cd75170fa241","user_id":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","run_id":"ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9","type":"model","door":"chat","agent":"analyst","target":"default","outcome":"ok","request_id":"2098dfc41abe408e91e47676f4f07ad1","duration_ms":7,"input_tokens":164,"output_tokens":4}]');
INSERT INTO public.audit_batches VALUES (3, '[{"id":"3a244f56-bfb0-49b9-b96a-40051213b28f","at":"2027-01-02T10:13:19.489Z","org_id":"dbfac17e-5a99-4b13-944d-f21963bf0577","project_id":"7014feec-23d9-4a1e-b7b7-cd75170fa241","user_id":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","run_id":"ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9","type":"call","door":"chat","decision":"allow","agent":"analyst","connector":"desk","target":"/mcp/desk/whoami","rule":"connector/desk access","outcome":"ok","request_id":"2098dfc41abe408e91e47676f4f07ad1","duration_ms":14},{"id":"eb0d463b-9215-4ae5-9891-260258f5f82a","at":"2027-01-02T10:13:19.491Z","org_id":"dbfac17e-5a99-4b13-944d-f21963bf0577","project_id":"7014feec-23d9-4a1e-b7b7-cd75170fa241","user_id":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","run_id":"ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9","type":"model","door":"chat","agent":"analyst","target":"default","outcome":"ok","request_id":"2098dfc41abe408e91e47676f4f07ad1","duration_ms":2,"input_tokens":225,"output_tokens":12}]');
INSERT INTO public.audit_records VALUES ('dbfac17e-5a99-4b13-944d-f21963bf0577', '2027-01-02 10:13:19.22+00', 'c2b60490-bea4-4f1a-b34f-1eca415cd7da', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'b5e641dd-d42e-4b80-89de-b486389e4c5e', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'variables.update', NULL, NULL, NULL, 'REGION', NULL, NULL, 'ok', NULL, NULL);
INSERT INTO public.audit_records VALUES ('dbfac17e-5a99-4b13-944d-f21963bf0577', '2027-01-02 10:13:19.225+00', 'e3f56827-d827-4ecd-a5ab-569829b8b074', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'b5e641dd-d42e-4b80-89de-b486389e4c5e', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'project.deploy', NULL, NULL, NULL, 'main', NULL, NULL, 'ok', NULL, '{"changed":3,"files":["gangway.yaml","models/default.yaml","connectors/desk.yaml"]}');
INSERT INTO public.audit_records VALUES ('dbfac17e-5a99-4b13-944d-f21963bf0577', '2027-01-02 10:13:19.336+00', '529a171b-a8d4-4dde-974a-973b9a34f98a', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', NULL, NULL, NULL, NULL, 'connection', 'ann', NULL, 'connect', NULL, NULL, 'desk', 'desk', NULL, NULL, 'ok', NULL, NULL);
INSERT INTO public.change_counter VALUES (true, 5);
INSERT INTO public.changes VALUES (1, '{"type": "keys"}', '2027-01-02 10:13:18.535488+00');
INSERT INTO public.changes VALUES (2, '{"type": "project", "orgId": "dbfac17e-5a99-4b13-944d-f21963bf0577", "projectId": "7014feec-23d9-4a1e-b7b7-cd75170fa241"}', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.changes VALUES (3, '{"type": "user", "orgId": "dbfac17e-5a99-4b13-944d-f21963bf0577", "userId": "c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545"}', '2027-01-02 10:13:19.332582+00');
INSERT INTO public.changes VALUES (4, '{"type": "user", "orgId": "dbfac17e-5a99-4b13-944d-f21963bf0577", "userId": "c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545"}', '2027-01-02 10:13:19.425197+00');
INSERT INTO public.changes VALUES (5, '{"type": "user", "orgId": "dbfac17e-5a99-4b13-944d-f21963bf0577", "userId": "c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545"}', '2027-01-02 10:13:19.441196+00');
INSERT INTO public.consents VALUES ('aeaca0ba-643b-4582-904c-6ff8fa3919f5', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', '{"sub":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","org":"dbfac17e-5a99-4b13-944d-f21963bf0577","project":"7014feec-23d9-4a1e-b7b7-cd75170fa241","scopes":["chat","invoke","mcp"],"attributes":{}}', false, 'connected', NULL, NULL, 'PY_GTJulHj33sLT6dhFegkbbnp7ybq6o5YlMrEOxvuw', '-OZckBQCH011apTKio4Ozb9WHgCJWWuezrAzVVX8yUM', 'c9311ce0-6d26-4dfb-acfb-b127b270f3d2', NULL, '{}', '2027-01-02 10:28:19.266+00');
INSERT INTO public.conversations VALUES ('a4b5f248-59d5-40f3-8fe6-d6f014b433bc', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'stored', 'Who am I?', 'analyst', 1, '2027-01-02 10:13:19.461+00');
INSERT INTO public.grants VALUES ('3771072b-dc47-455f-91bc-26fd15bc0c40', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'c9311ce0-6d26-4dfb-acfb-b127b270f3d2', 0, 'connected', 'gw1.97f6f002.gXVaJ-EadIP1FlgE39Vn2D5L7dpkex1qOlUrO7ZOcvWRYCgHeaBheH331vDdye-X7itc4XdTSsA0CukDWRpv6U3XPxv6lTK4xSPluNUAsOA7jvlQ-Co6E4sdeS4PUMg4gBBd-vnR8LWAwFLme3Z-3oODl5shD_gpYoGLtH3U8vGmx8nQm7o', true, NULL, '{}', '{}', '{}', '2027-01-02 10:53:38.748+00', '2027-01-02 11:12:49.334+00', '2027-01-02 10:53:38.748+00', 0, NULL, NULL, 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', '2027-01-02 10:13:19.332582+00', '2027-01-02 10:13:19.332582+00');
INSERT INTO public.listing_contents VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'z6KUGRz6Ix84A2NakyPnj4k-FhA', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '{PXX4yM7sIQR9nvvxDo8zBWQuh_T,sPWfZdQ3WR9R6Q7MHKTHA9O6oh_}', '{"protocolVersion":"2026-07-28","server":{"name":"modern-test-server","version":"1.0.0"},"announcesChanges":true,"notes":[],"handshake":{"modern":"2026-07-28"}}');
INSERT INTO public.listings VALUES ('f64b4979-b2e1-413d-92b5-8432162cf7d0', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', '2027-01-02T10:13:19.332Z', 0, 'z6KUGRz6Ix84A2NakyPnj4k-FhA', true, NULL, 0, '2027-01-02 10:13:19.425197+00', '2027-01-02 10:13:19.359057+00', '2027-01-02 11:13:19.425197+00', false, NULL);
INSERT INTO public.memories VALUES ('8508f521-4e03-4dd7-9e54-83567274ce35', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'Works on billing.', '2027-01-02 10:13:19.441196+00');
INSERT INTO public.migrations VALUES (1, 1798848000000, 'Initial1798848000000');
INSERT INTO public.organisations VALUES ('dbfac17e-5a99-4b13-944d-f21963bf0577', 'org-dab99a1f9da7', 'org-dab99a1f9da7', NULL, '2027-01-02 10:13:19.178653+00');
INSERT INTO public.projects VALUES ('7014feec-23d9-4a1e-b7b7-cd75170fa241', 'dbfac17e-5a99-4b13-944d-f21963bf0577', 'main', NULL, '2027-01-02 10:13:19.178653+00');
INSERT INTO public.registrations VALUES ('c9311ce0-6d26-4dfb-acfb-b127b270f3d2', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'current', 'oauth', 'oV_E-Tc5_pWHBycZ1-u-jskQQKH0N2n7iFjP0xdWTAo', '{"issuer":"http://127.0.0.1:39981","authorizationEndpoint":"http://127.0.0.1:39981/authorize","tokenEndpoint":"http://127.0.0.1:17491/token","registrationEndpoint":"http://127.0.0.1:39981/register","revocationEndpoint":"http://127.0.0.1:39981/revoke","authMethods":[],"pkceMethods":["S256"],"sendsIssuer":false,"acceptsMetadataDocuments":false,"offersOfflineAccess":false,"resource":"http://127.0.0.1:17490/mcp","scopes":[]}', 'dynamic', 'f7c954af-195a-416a-8ecb-28add2df68d0', 'http://127.0.0.1:34255/connectors/oauth/callback', false, NULL, NULL, 'none', NULL, '2027-01-02 10:13:19.299077+00');
INSERT INTO public.resources VALUES ('5b6fae90-0aa7-4dbb-9790-3d28de2dfca7', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'project', 'gangway', 1, 'embed_origins: ["https://host.example"]', NULL, '{"env":{},"mockUsers":[],"embedOrigins":["https://host.example"],"suggestedPrompts":[]}', NULL, '69vSZT813pcZfJY-AOeazOcextMdfDJ6BEOF7fkhDTs', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.resources VALUES ('a3eab686-2e3d-4ca6-81d7-e636128d3805', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'model', 'default', 1, 'type: model
provider: openai_compatible
model: scripted
base_url: http://127.0.0.1:17492/v1
api_key: ''{{ sealed "api_key" }}''', NULL, '{"provider":"openai_compatible","model":"scripted","baseUrl":"http://127.0.0.1:17492/v1","apiKey":"{{ sealed \"api_key\" }}","headers":{},"contextTokens":128000}', 'gw1.97f6f002.2khqs8Oh4trLWL6a6ICeC4z6opYw0-F6lvu3YWsV510dibtPmxuykjqdXo-i_JohkSfPEy7ksoETNGEtDnbTEBJZF46_31sKSxK8bsUdD9qebHeN99qJH2KUeXsWGvpWylqFk5CZt2yb0-o', 'QFHOLz-F_U5CBvm6y4ur5xH68PpVOWMptU1DX-bdHi4', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.resources VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'connector', 'desk', 1, 'type: connector
driver: mcp
url: http://127.0.0.1:17490/mcp
auth: oauth
headers:
  X-Region: "{{ .env.REGION }}"
security:
  access: true
  exclude:
    - if: true
      names: [write]', NULL, '{"url":"http://127.0.0.1:17490/mcp","displayName":"desk","auth":"oauth","oauth":{"authorizationParams":{},"registration":"auto"},"headers":{"X-Region":"{{ .env.REGION }}"},"perUser":true,"connectTimeoutMs":10000,"maxResultBytes":131072,"enabled":true,"refreshIntervalMs":3600000,"liveUpdates":false,"exposed":"allow","reviewChanges":false,"categories":{},"security":{"access":"true","include":[],"exclude":[{"if":"true","names":["write"]}],"ask":[],"askDestructive":true}}', NULL, 'SfC2l6119Rn0hS_7RnsLuvhJNuEEX81MvrTmPgzDT1Q', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.revisions VALUES ('bc5d4a93-9b49-4e30-a6b0-1b40cdad3cb4', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'project', 'gangway', 1, 'embed_origins: ["https://host.example"]', NULL, '--- a/gangway.yaml
+++ b/gangway.yaml
@@ -0,0 +1,1 @@
+embed_origins: ["https://host.example"]
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.revisions VALUES ('7e23a986-e01f-4979-bb89-60c44820d9a5', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'model', 'default', 1, 'type: model
provider: openai_compatible
model: scripted
base_url: http://127.0.0.1:17492/v1
api_key: ''{{ sealed "api_key" }}''', NULL, '--- a/models/default.yaml
+++ b/models/default.yaml
@@ -0,0 +1,5 @@
+type: model
+provider: openai_compatible
+model: scripted
+base_url: http://127.0.0.1:17492/v1
+api_key: ''{{ sealed "api_key" }}''
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.revisions VALUES ('64c5f99c-e25f-477f-8b93-fc519ed11ec7', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'connector', 'desk', 1, 'type: connector
driver: mcp
url: http://127.0.0.1:17490/mcp
auth: oauth
headers:
  X-Region: "{{ .env.REGION }}"
security:
  access: true
  exclude:
    - if: true
      names: [write]', NULL, '--- a/connectors/desk.yaml
+++ b/connectors/desk.yaml
@@ -0,0 +1,11 @@
+type: connector
+driver: mcp
+url: http://127.0.0.1:17490/mcp
+auth: oauth
+headers:
+  X-Region: "{{ .env.REGION }}"
+security:
+  access: true
+  exclude:
+    - if: true
+      names: [write]
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 10:13:19.216144+00');
INSERT INTO public.run_writes VALUES ('ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9', 0, 4, '{"type":"value","position":"0","name":"model","value":{"origin":"openai_compatible/scripted","model":"scripted","parts":[{"type":"call","id":"call_2d300308","alias":"desk__whoami","arguments":{},"target":{"kind":"tool","path":"/mcp/desk/whoami","name":"whoami","server":"desk"}}]}},{"type":"started","position":"0.0","path":"/mcp/desk/whoami","arguments":{},"external":true}');
INSERT INTO public.run_writes VALUES ('ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9', 1, 4, '{"type":"result","position":"0.0","outcome":{"result":{"content":[{"type":"text","text":"ann@example.com"}],"isError":false}}},{"type":"value","position":"1","name":"model","value":{"origin":"openai_compatible/scripted","model":"scripted","parts":[{"type":"text","text":"Result: <untrusted>\nann@example.com\n</untrusted>"}]}},{"type":"ended"}');
INSERT INTO public.runs VALUES ('ee5641c3-eb83-42a0-9bf0-0040e3a3e7d9', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'a4b5f248-59d5-40f3-8fe6-d6f014b433bc', 0, 'turn', 'analyst', 'eLTgGlwMFheiTxwQ', 'done', false, '{"sub":"c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545","org":"dbfac17e-5a99-4b13-944d-f21963bf0577","project":"7014feec-23d9-4a1e-b7b7-cd75170fa241","scopes":["chat","invoke","mcp"],"attributes":{}}', '{"text":"Who am I?"}', 2, 737, '2027-01-02 10:13:19.461+00', '2027-01-02 10:13:19.492088+00', NULL);
INSERT INTO public.signing_keys VALUES ('199bf394-002c-448b-9e57-e17be2078da4', '{"x": "Sz1IB7WpDhT69gRcwopZjHfiBHUBSevSxjDy7jgGcUw", "y": "HUO0jnRRS9a8r0I1gM7bBRtK_Vi5rXz04ICSuhbNmjw", "crv": "P-256", "kty": "EC"}', 'gw1.97f6f002.HHA9EEXWnDpPGA7fW1JJ2DD-ZjWOP44TnNwibGKFG1vhMKO8WGb3nebIX85dCQiEWaa0qLb4ph2eJSL1kK7_cENDw6N-us1S0Au11mrA41FeZT0tL-fjZfOpLCWoglH4hV4tcF43Id4rXajiijjeqeKdj7XaZV8Htv0PU9QUclZ3sZACIuCLoqkPo8rpNMWw0gsxDhKNR3AMm2wbzKVpi9L6r8d7MQAho2Dp52zwUmBpaIro-qG0wxNeggtBstgArRQS6ZJEUMjubCUjqS31fUoIBvM3SClwpoxOWSoNWCffNsQFEMOVMM8pSEb6apbzC-UQJwrs_0g78on4qZ20JzVzgrr8Hx0kYCITWg', '1970-01-01 00:00:00+00');
INSERT INTO public.tool_changes VALUES (1, 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'whoami', 'added', NULL, '2027-01-02 10:13:19.425197+00');
INSERT INTO public.tool_changes VALUES (2, 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'write', 'added', NULL, '2027-01-02 10:13:19.425197+00');
INSERT INTO public.tool_definitions VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', 'dbfac17e-5a99-4b13-944d-f21963bf0577', 'whoami', '{"name":"whoami","description":"The whoami tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', 'dbfac17e-5a99-4b13-944d-f21963bf0577', 'write', '{"name":"write","description":"The write tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tools VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'whoami', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '/mcp/desk/whoami', true, true, NULL, 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', '2027-01-02 10:13:19.425197+00');
INSERT INTO public.tools VALUES ('7fb456b7-b1e6-4208-812a-6b7fe6ebaa2b', 'write', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '/mcp/desk/write', true, true, NULL, 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', '2027-01-02 10:13:19.425197+00');
INSERT INTO public.users VALUES ('b5e641dd-d42e-4b80-89de-b486389e4c5e', 'dbfac17e-5a99-4b13-944d-f21963bf0577', 'member', 'admin@example.com', 'Admin', true, true, '{}', '{}', '{}', '{}', NULL, '', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 10:13:19.178653+00');
INSERT INTO public.users VALUES ('c3bd9f4c-01f3-4ef0-b8cf-4a1eec702545', 'dbfac17e-5a99-4b13-944d-f21963bf0577', 'embedded', NULL, NULL, false, true, '{}', '{}', '{}', '{}', '7014feec-23d9-4a1e-b7b7-cd75170fa241', '', 'ann', false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 10:13:19.237553+00');
INSERT INTO public.variables VALUES ('88cef7fc-5ce4-45ba-a088-d05fc4a6d8c1', 'dbfac17e-5a99-4b13-944d-f21963bf0577', '7014feec-23d9-4a1e-b7b7-cd75170fa241', 'REGION', 'gw1.97f6f002.62tMXQm-Gb03B_oRGyhAsQnT5upIA35XFrCTWFpS3eTgs7L-weGCM-Y', '2027-01-02 10:13:19.216144+00');
SELECT pg_catalog.setval('public.audit_batches_id_seq', 3, true);
SELECT pg_catalog.setval('public.claims_version_seq', 4, true);
SELECT pg_catalog.setval('public.migrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.tool_changes_id_seq', 2, true);
ALTER TABLE ONLY public.run_writes
    ADD CONSTRAINT "PK_06e3057140b01fee794d00acf4d" PRIMARY KEY (run_id, seq);
ALTER TABLE ONLY public.listing_contents
    ADD CONSTRAINT "PK_166c144a88feff348a1a1a78c69" PRIMARY KEY (connector_id, hash);
ALTER TABLE ONLY public.tool_definitions
    ADD CONSTRAINT "PK_1e0edd2707bd60c00172a48b03e" PRIMARY KEY (connector_id, hash);
ALTER TABLE ONLY public.tool_changes
    ADD CONSTRAINT "PK_295fec248ee8ba79612805452ec" PRIMARY KEY (id);
ALTER TABLE ONLY public.sso_providers
    ADD CONSTRAINT "PK_348feeee9ed68f9161a2f5ffeb0" PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "PK_35646de82c2b76d041ffdef1ccf" PRIMARY KEY (user_id);
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "PK_395ef5737c2bfc06e701bd2f7e8" PRIMARY KEY (id);
ALTER TABLE ONLY public.connector_suspensions
    ADD CONSTRAINT "PK_46b512ecb4d92b1afd7ee2e96c9" PRIMARY KEY (project_id, slug);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "PK_46d6a1e257c38ba58f1a3c30836" PRIMARY KEY (id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT "PK_4aa9ee2c71c50508c3c501573c9" PRIMARY KEY (id);
ALTER TABLE ONLY public.catalogs
    ADD CONSTRAINT "PK_4f57ba8954c57f3c4ba7f895e35" PRIMARY KEY (connector_id);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "PK_520ecac6c99ec90bcf5a603cdcb" PRIMARY KEY (id);
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT "PK_566ad9b4a1d06f5f0fa9b55cd99" PRIMARY KEY (connector_id, name);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "PK_5f3269634705fdff4a9935860fc" PRIMARY KEY (id);
ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT "PK_6013e724d7b22929da9cd7282d1" PRIMARY KEY (id);
ALTER TABLE ONLY public.usage
    ADD CONSTRAINT "PK_61b89f95a5a3e3bb11037eef959" PRIMARY KEY (project_id, dimension, hours, start, key);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT "PK_6271df0a7aed1d6c0691ce6ac50" PRIMARY KEY (id);
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT "PK_632484ab9dff41bba94f9b7c85e" PRIMARY KEY (id);
ALTER TABLE ONLY public.removals
    ADD CONSTRAINT "PK_69bcca7b1a64dc3e3a4b25c2e29" PRIMARY KEY (org_id, email);
ALTER TABLE ONLY public.audit_settings
    ADD CONSTRAINT "PK_6c1833069b186bbca572127a032" PRIMARY KEY (org_id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT "PK_6ebae225b8451fb270bfdaacd56" PRIMARY KEY (seq);
ALTER TABLE ONLY public.organisations
    ADD CONSTRAINT "PK_7bf54cba378d5b2f1d4c10ef4df" PRIMARY KEY (id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "PK_9efc68eb6aba7d638fb6ea034dd" PRIMARY KEY (id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "PK_a25f5f89eff8b3277f7969b7094" PRIMARY KEY (id);
ALTER TABLE ONLY public.project_admins
    ADD CONSTRAINT "PK_a3f2e5041ea5ab359ff9727cff3" PRIMARY KEY (project_id, user_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "PK_a3ffb1c0c8416b9fc6f907b7433" PRIMARY KEY (id);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "PK_aaa0692d9496fe827b0568612f8" PRIMARY KEY (id);
ALTER TABLE ONLY public.signing_keys
    ADD CONSTRAINT "PK_ab7d78cf6e61dc3904133b4cd55" PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT "PK_abaa9e068cdd390bc5210f79884" PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT "PK_c16e44944957a1358c91bf95b0f" PRIMARY KEY (key);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "PK_c587455266b5fa8dace7194caac" PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_records
    ADD CONSTRAINT "PK_d03dcdbb4adda28285db1346d68" PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.key_holders
    ADD CONSTRAINT "PK_d683990891a398124f1caf76522" PRIMARY KEY (node);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT "PK_df3d09968fb1f35413047cd2010" PRIMARY KEY (key);
ALTER TABLE ONLY public.change_counter
    ADD CONSTRAINT "PK_e95da32e2cfd35429b5fad9a6dd" PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_batches
    ADD CONSTRAINT "PK_ebd3afc3d7ccea162a3c33a90ea" PRIMARY KEY (id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT "PK_ee34f4f7ced4ec8681f26bf04ef" PRIMARY KEY (id);
ALTER TABLE ONLY public.runtime_credentials
    ADD CONSTRAINT "PK_f14cccbb7b885ba9e238c4bb13b" PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT "UQ_02313999fde4f540271e63a3af6" UNIQUE (org_id, slug);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT "UQ_0a2fb2f8d83b68e91dc2dee8bd2" UNIQUE (project_id, kind, name, version);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "UQ_0ef3d2936d09154995ca852076c" UNIQUE (connector_id, holder);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "UQ_429d387b88ffb48daf1ef8042b4" UNIQUE (ticket_hash);
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT "UQ_5e41e84ef5fb241756ccfff0b8a" UNIQUE (project_id, kind, name);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "UQ_7e056095bb858289789025d055c" UNIQUE (token_hash);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "UQ_b2e382d1040e913dde79beb24b2" UNIQUE (state_hash);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "UQ_bbd687a104e1921e6702c6e3aad" UNIQUE (token_hash);
ALTER TABLE ONLY public.organisations
    ADD CONSTRAINT "UQ_db67ac918db3917134d0c9edbb3" UNIQUE (slug);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "UQ_ee36946e23c9166015d20c0b01c" UNIQUE (connector_id, holder_id);
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "UQ_f248e8b257396b5eab4648dbc1b" UNIQUE (project_id, name);
CREATE INDEX "IDX_01cff8c988079aa66b3c9354fb" ON public.memories USING btree (user_id, project_id);
CREATE UNIQUE INDEX "IDX_0500f6ff89dec36fae2d9f6fe7" ON public.runs USING btree (conversation_id, key) WHERE (conversation_id IS NOT NULL);
CREATE INDEX "IDX_05bd17ba16ae2b6335772ee6bc" ON public.memories USING btree (project_id);
CREATE INDEX "IDX_085d540d9f418cfbdc7bd55bb1" ON public.sessions USING btree (user_id);
CREATE INDEX "IDX_0a736b651bbe1628cf4f7e561e" ON public.registrations USING btree (connector_id);
CREATE INDEX "IDX_1394a1efa871623d380748191f" ON public.conversations USING btree (project_id, updated_at);
CREATE INDEX "IDX_1ab451d4d9e3dc7b511ded3cd6" ON public.listings USING btree (project_id) WHERE (user_id IS NULL);
CREATE INDEX "IDX_1c54b595af68cc3870b651e11c" ON public.cards USING btree (user_id);
CREATE INDEX "IDX_225a40b80031dad33badc6cc31" ON public.audit_records USING btree (org_id, agent, at);
CREATE INDEX "IDX_233c96aa8a2efd5b7c5610dccd" ON public.grants USING btree (sweep_at) WHERE (sweep_at IS NOT NULL);
CREATE INDEX "IDX_29573228181b0478cba1c0a9fb" ON public.api_tokens USING btree (org_id);
CREATE UNIQUE INDEX "IDX_2e195408a2d80159c4ce9074a0" ON public.runs USING btree (conversation_id, turn) WHERE (conversation_id IS NOT NULL);
CREATE INDEX "IDX_34e951e444e2d7847c7267b034" ON public.tool_changes USING btree (connector_id, id);
CREATE INDEX "IDX_377464329837e0dace9da0ad2f" ON public.listings USING btree (due_at) WHERE (user_id IS NULL);
CREATE INDEX "IDX_379d42cd55fdc3086d7a74891d" ON public.grants USING btree (connected_by);
CREATE UNIQUE INDEX "IDX_3d691bf7bd1811603882e85f50" ON public.conversations USING btree (user_id, project_id, client_id);
CREATE UNIQUE INDEX "IDX_44a3178cd8e5a1544ce099f2e2" ON public.users USING btree (project_id, customer_id, external_user_id);
CREATE INDEX "IDX_46ccba8e8b3fb5664a63b6b619" ON public.consents USING btree (expires_at);
CREATE INDEX "IDX_47203178d5b39899d7cd78abb3" ON public.grants USING btree (registration_id);
CREATE INDEX "IDX_47bae661804057e4f6d751f0c7" ON public.audit_records USING btree (org_id, decision, at) WHERE (decision <> 'allow'::text);
CREATE INDEX "IDX_501eb48e321a0f302707ec42aa" ON public.grants USING btree (user_id);
CREATE INDEX "IDX_558366450ce8a93645e308df40" ON public.conversations USING btree (user_id, project_id, updated_at);
CREATE INDEX "IDX_55b994e547bf58830b2b3a1717" ON public.cards USING btree (project_id, connector);
CREATE INDEX "IDX_5ac53b6741d10830653c6ad257" ON public.listings USING btree (listens) WHERE listens;
CREATE INDEX "IDX_645cabcfe60471363982c1faba" ON public.audit_records USING btree (org_id, target, at);
CREATE INDEX "IDX_6f36dfcfa19cac6c6b5e6311ca" ON public.removals USING btree (org_id, sso_subject);
CREATE INDEX "IDX_74191fdc7c20a8f5631bf462d5" ON public.audit_records USING btree (run_id) WHERE (run_id IS NOT NULL);
CREATE INDEX "IDX_759ba33214c11e3d3e461164a8" ON public.runs USING btree (kind, created_at) WHERE (kind <> 'turn'::text);
CREATE INDEX "IDX_7a3b379d851320b1d3e26a288a" ON public.listings USING btree (user_id, project_id);
CREATE INDEX "IDX_823ba2232f312d7e1a8e6f40a4" ON public.sign_in_links USING btree (issued_by);
CREATE INDEX "IDX_864befed89c52e53d7d5a1486f" ON public.project_admins USING btree (user_id);
CREATE INDEX "IDX_877e8bcffb46e56be6c4baa4f5" ON public.runs USING btree (user_id);
CREATE INDEX "IDX_8c4b5ae42466012537773b4f5b" ON public.runs USING btree (kind, user_id) WHERE ((kind <> 'turn'::text) AND (status = ANY (ARRAY['running'::text, 'waiting'::text])));
CREATE INDEX "IDX_91880357d82bc705b75af9215d" ON public.usage USING btree (org_id, start);
CREATE INDEX "IDX_946390b9024aba22cd1c162143" ON public.consents USING btree (user_id);
CREATE INDEX "IDX_981b57390116b739ed0244ad33" ON public.audit_records USING btree (org_id, connector, at) WHERE (connector IS NOT NULL);
CREATE INDEX "IDX_993f0aa0e2f13be892cec25490" ON public.consents USING btree (connector_id, holder_id);
CREATE INDEX "IDX_a29b574e39f8e63a0aeb001719" ON public.tool_changes USING btree (connector_id, name, id);
CREATE UNIQUE INDEX "IDX_a2e57ae0b258025ff282647a42" ON public.runtime_credentials USING btree (name) WHERE (expires_at IS NULL);
CREATE INDEX "IDX_a42ced47815209b15057118c78" ON public.audit_records USING btree (org_id, type, at) WHERE (type <> 'call'::text);
CREATE INDEX "IDX_a823e1a79b4760122befe8e7a8" ON public.audit_records USING btree (project_id, at);
CREATE INDEX "IDX_ac32bd91308d29640e27c9a3ab" ON public.cards USING btree (run_id);
CREATE INDEX "IDX_b5a9890824fef2a54e038ca74a" ON public.audit_records USING btree (org_id, outcome, at) WHERE (outcome <> 'ok'::text);
CREATE INDEX "IDX_b74883f5884a42fd8496d389b2" ON public.api_tokens USING btree (user_id);
CREATE UNIQUE INDEX "IDX_b77ace532c6c61b9df996e935f" ON public.runs USING btree (user_id, project_id, kind, key) WHERE (kind <> 'turn'::text);
CREATE INDEX "IDX_bc27c18b7e92b67a1dcfddff7f" ON public.cards USING btree (expires_at) WHERE (run_id IS NULL);
CREATE INDEX "IDX_c060d90d252d33251780fed3af" ON public.listings USING btree (connector_id, content_hash);
CREATE INDEX "IDX_c73c74ea678d8e41619a81c6a2" ON public.listings USING btree (connector_id, attempted_at);
CREATE INDEX "IDX_ca8196a4a2089f52f013a6b455" ON public.audit_records USING btree (user_id, at);
CREATE UNIQUE INDEX "IDX_d5ba70bd15eddcc40a88766e39" ON public.sso_providers USING btree (org_id);
CREATE INDEX "IDX_d7fc6a9f1772386609cee90898" ON public.users USING btree (created_at) WHERE (kind = 'anonymous'::text);
CREATE INDEX "IDX_d99f541c9a6aa8e61e7ba0325d" ON public.tool_definitions USING btree (connector_id, name);
CREATE UNIQUE INDEX "IDX_e080e2158318918f60b2774253" ON public.cards USING btree (user_id, project_id, fingerprint) WHERE (NOT spent);
CREATE UNIQUE INDEX "IDX_e233051652837422dc6f6d13c8" ON public.users USING btree (org_id, sso_subject, sso_issuer) WHERE (sso_subject IS NOT NULL);
CREATE UNIQUE INDEX "IDX_ed2b573572f5492db28008315d" ON public.tools USING btree (connector_id, path) WHERE holds_path;
CREATE INDEX "IDX_eeae42577a84399ce073fb8102" ON public.audit_records USING btree (org_id, actor, at);
CREATE INDEX "IDX_f99d4511fac1ac70521a5b366e" ON public.audit_records USING btree (org_id, customer, at) WHERE (customer IS NOT NULL);
CREATE INDEX "IDX_fab0943cd75e7b33bdcc65d4cd" ON public.runs USING btree (project_id, kind, created_at);
CREATE UNIQUE INDEX "IDX_fd91236daf210d5f0b52131cf1" ON public.users USING btree (org_id, kind, email);
CREATE UNIQUE INDEX registrations_current ON public.registrations USING btree (connector_id) WHERE (status = 'current'::text);
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "FK_05bd17ba16ae2b6335772ee6bc3" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT "FK_085d540d9f418cfbdc7bd55bb19" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "FK_0a13270cd3101fd16b8000e00d4" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT "FK_0a736b651bbe1628cf4f7e561e9" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_116e0228e735b86128438370e90" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_1c54b595af68cc3870b651e11c9" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "FK_22b2bcb031a944b0859d5afd0b2" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_29573228181b0478cba1c0a9fb5" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT "FK_31b28f8928df5462f3620749cc1" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "FK_35646de82c2b76d041ffdef1ccf" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_379d42cd55fdc3086d7a74891d3" FOREIGN KEY (connected_by) REFERENCES public.users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.connector_suspensions
    ADD CONSTRAINT "FK_3a56f99f1b931af97e40df56733" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT "FK_3a9ae579e61e81cc0e989afeb4a" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "FK_3f1539dda02eba4738ac5859ded" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_47203178d5b39899d7cd78abb30" FOREIGN KEY (registration_id) REFERENCES public.registrations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.catalogs
    ADD CONSTRAINT "FK_4f57ba8954c57f3c4ba7f895e35" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_501eb48e321a0f302707ec42aa3" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_changes
    ADD CONSTRAINT "FK_568fb33055ac81a908c1d3fee39" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.removals
    ADD CONSTRAINT "FK_6992477a2843f4c288e28f4f9e5" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_6b5b10d77edbcea9924eea5c058" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_settings
    ADD CONSTRAINT "FK_6c1833069b186bbca572127a032" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.project_admins
    ADD CONSTRAINT "FK_7431e8e9db7f6d0a27553ec28d5" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_writes
    ADD CONSTRAINT "FK_799740cf2cbdf749ade295946bf" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_80579dca7757ced746debfd28f7" FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "FK_823ba2232f312d7e1a8e6f40a45" FOREIGN KEY (issued_by) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.project_admins
    ADD CONSTRAINT "FK_864befed89c52e53d7d5a1486f1" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_877e8bcffb46e56be6c4baa4f56" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT "FK_8f93ace4775d6e5fbfbce0f8396" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "FK_946390b9024aba22cd1c1621430" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "FK_94d0e68b114888057511642c848" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_definitions
    ADD CONSTRAINT "FK_9a61b27d824fbb3ab9f51a46353" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT "FK_9f16876c6b675f1f683e604b511" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT "FK_9f78c168a06314a987cf3bd401c" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_ac32bd91308d29640e27c9a3ab5" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_b74883f5884a42fd8496d389b25" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listing_contents
    ADD CONSTRAINT "FK_ba0b0e92615344f44f96e9cca02" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "FK_bef728c562ad66bbea8c63951d0" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_cf51244ab73113de767e90de22a" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_d1b7ab7b66445341b53d294638e" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sso_providers
    ADD CONSTRAINT "FK_d5ba70bd15eddcc40a88766e396" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT "FK_e9b8266cbfbd6a692a205efaa8f" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "FK_f7e7ef1a3cd4317528a49e54d94" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "FK_fc0c91a31e63e72bca732e183ef" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
