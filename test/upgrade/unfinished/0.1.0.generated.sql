-- {"org":"org-ea342ad62d7c","serviceToken":"gws_FrwP8dnH3Q0BN-2egzldswMDy-nIK-kpHeOxKtxdZh0"}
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
INSERT INTO public.api_tokens VALUES ('1239f9c0-549e-46cc-9565-b6b5fa5c29de', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', NULL, 'ed8854d6-b83c-493b-8bad-32b7db67c0d4', 'admin', 'UB4gwucbI8dZTzYck-LMeSZs-oXb6dRD4EYDS-tzD68', '{admin}', NULL, '2027-01-02 18:37:46.71569+00', NULL, '2027-01-02 18:37:46.62775+00');
INSERT INTO public.api_tokens VALUES ('4dae2231-77c4-462d-810a-8e8e2e6d4f65', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', NULL, 'host', '6i_x8jY4jIwF-W0qW9UDDVWJPOX68JBDbZvKw4loi3c', '{tokens}', NULL, '2027-01-02 18:37:46.981582+00', NULL, '2027-01-02 18:37:46.62775+00');
INSERT INTO public.audit_batches VALUES (1, '[{"id":"280e8f01-6f5e-4a23-99fa-9b63f2ac97d2","at":"2027-01-02T18:37:48.259Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"7bed1290-2b53-42bf-9b7a-13565e70b659","type":"model","door":"chat","agent":"analyst","target":"default","outcome":"ok","request_id":"480ff26020d3489c900e1a62998565fb","duration_ms":298,"input_tokens":202,"output_tokens":4}]');
INSERT INTO public.audit_batches VALUES (2, '[{"id":"cd7dd9cc-5765-40c2-85c1-70c096c0a2ea","at":"2027-01-02T18:37:48.355Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"7bed1290-2b53-42bf-9b7a-13565e70b659","type":"call","door":"chat","decision":"allow","agent":"analyst","connector":"shop","target":"/mcp/shop/reserve","rule":"connector/shop access","outcome":"ok","request_id":"480ff26020d3489c900e1a62998565fb","duration_ms":96},{"id":"d0cfd64e-c91e-4e73-aba9-37ac8695cc3e","at":"2027-01-02T18:37:48.372Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"7bed1290-2b53-42bf-9b7a-13565e70b659","type":"model","door":"chat","agent":"analyst","target":"default","outcome":"ok","request_id":"480ff26020d3489c900e1a62998565fb","duration_ms":12,"input_tokens":281,"output_tokens":6},{"id":"afad211d-8fba-4e96-a944-6b8f67c54486","at":"2027-01-02T18:37:48.404Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"7bed1290-2b53-42bf-9b7a-13565e70b659","type":"call","door":"chat","decision":"ask","agent":"analyst","connector":"shop","target":"/mcp/shop/pay","rule":"connector/shop ask[0]","outcome":"approval_required","request_id":"480ff26020d3489c900e1a62998565fb","duration_ms":32}]');
INSERT INTO public.audit_batches VALUES (3, '[{"id":"1e4a726c-a586-4e57-bab2-4c1d55b4c821","at":"2027-01-02T18:37:48.581Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"f2232870-98a0-412c-8fd3-affd2b904226","type":"model","door":"flow","agent":"flow","target":"other","outcome":"ok","request_id":"7c46b23998e341719e1ea1b7e0743d26","duration_ms":53,"input_tokens":357,"output_tokens":9},{"id":"90ce05ca-9819-4654-99dd-a0ff6abc0756","at":"2027-01-02T18:37:48.641Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"f2232870-98a0-412c-8fd3-affd2b904226","type":"model","door":"flow","agent":"flow","target":"other","outcome":"ok","request_id":"7c46b23998e341719e1ea1b7e0743d26","duration_ms":25,"input_tokens":530,"output_tokens":4}]');
INSERT INTO public.audit_batches VALUES (4, '[{"id":"c3a66d23-b298-4bd1-bf50-4eb3192cf45a","at":"2027-01-02T18:37:48.680Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"f2232870-98a0-412c-8fd3-affd2b904226","type":"call","door":"flow","decision":"allow","agent":"flow","connector":"shop","target":"/mcp/shop/reserve","rule":"connector/shop access","outcome":"ok","request_id":"7c46b23998e341719e1ea1b7e0743d26","duration_ms":39},{"id":"5f8c4d9d-e1b8-430f-b030-15ab3b66eee1","at":"2027-01-02T18:37:48.691Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"f2232870-98a0-412c-8fd3-affd2b904226","type":"model","door":"flow","agent":"flow","target":"other","outcome":"ok","request_id":"7c46b23998e341719e1ea1b7e0743d26","duration_ms":10,"input_tokens":596,"output_tokens":6},{"id":"e16d5169-a34e-4f88-9a4b-c30401ba1653","at":"2027-01-02T18:37:48.713Z","org_id":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project_id":"09404a6a-61d0-4ca0-8472-c1c4284fd151","user_id":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","run_id":"f2232870-98a0-412c-8fd3-affd2b904226","type":"call","door":"flow","decision":"ask","agent":"flow","connector":"shop","target":"/mcp/shop/pay","rule":"connector/shop ask[0]","outcome":"approval_required","request_id":"7c46b23998e341719e1ea1b7e0743d26","duration_ms":22}]');
INSERT INTO public.audit_records VALUES ('e24b1c7a-12ec-4f77-bb46-3df71abef590', '2027-01-02 18:37:46.909+00', '68a399c9-6535-4080-bf1e-82c5750bebf8', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'ed8854d6-b83c-493b-8bad-32b7db67c0d4', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'project.deploy', NULL, NULL, NULL, 'main', NULL, NULL, 'ok', NULL, '{"changed":6,"files":["models/default.yaml","models/other.yaml","agents/analyst.yaml","agents/buyer.yaml","connectors/shop.yaml","flows/order.yaml"]}');
INSERT INTO public.cards VALUES ('8bb09beb-154a-4422-af66-c87d9e343795', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', '7bed1290-2b53-42bf-9b7a-13565e70b659', '-JXTXvFqhEEmVhAUTCwmCCwz5v8-YJEAI9cuX7pAyfs', 'approval', 'shop', '{"kind":"approval","path":"/mcp/shop/pay","name":"pay","connector":"shop","displayName":"shop","arguments":{"amount":5}}', 'pending', NULL, false, false, NULL, '2027-01-02 18:52:48.378207+00');
INSERT INTO public.cards VALUES ('8a9ee1eb-ff91-4453-b66c-14043ddceb8f', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', 'f2232870-98a0-412c-8fd3-affd2b904226', 'lc-rj2uthLgDBihcI4hzuAOFkR90KDp7jaHd2rcXOlc', 'approval', 'shop', '{"kind":"approval","path":"/mcp/shop/pay","name":"pay","connector":"shop","displayName":"shop","arguments":{"amount":5}}', 'pending', NULL, false, false, NULL, '2027-01-02 18:52:48.705568+00');
INSERT INTO public.change_counter VALUES (true, 3);
INSERT INTO public.changes VALUES (1, '{"type": "keys"}', '2027-01-02 18:37:45.304918+00');
INSERT INTO public.changes VALUES (2, '{"type": "project", "orgId": "e24b1c7a-12ec-4f77-bb46-3df71abef590", "projectId": "09404a6a-61d0-4ca0-8472-c1c4284fd151"}', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.changes VALUES (3, '{"type": "project", "orgId": "e24b1c7a-12ec-4f77-bb46-3df71abef590", "projectId": "09404a6a-61d0-4ca0-8472-c1c4284fd151"}', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.conversations VALUES ('3a63b39b-2b23-4bd5-91d3-93a05bad648b', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', 'waiting', 'Reserve it. Then pay.', 'analyst', 1, '2027-01-02 18:37:47.917+00');
INSERT INTO public.listing_contents VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'ttSv0xts_hM6Tt0xKUN96BcRuHu', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '{xdGZNRfLKST_bx2yifomFMmaxon,iBZ8nCR92RhC3S9HPnKh8Bi7OSu,LmKzziB8kdh199wMI_tFROEku1y,nv_MOC1cebohwjExXXQjVPiBLpZ,KrL4qNEwXJq-oBpPpGRSRcf1cbG,NMJa1U-kvv5Et5aiCU-RuvtrbDi,IhwjfRVdFjwGUg0aWPQ_HDfaSP0,hUx2PDqa3-p5rWdG6HJrezxsE9-,xZCV3hZlhgvUQE3FuVSatIeI2VH,c1Vglfn3vN1AZTQoKfDIbutXpsF,pFl_z1lFXdIWbKfyeIejN2EJ5xV,Xnu22RYDhSEXdgtPorvTKGHUJIg,hJZL-FSHr9Z8nGJhcEMeftrfAhX,z9e-dScx-AUVJIaXcGn3u-TJjMK,lroU_edRe7rzAG5ofWNRdNiOtCx,RHwOqP58K1pN8uuAENB1jQ-Zi-P,aQqBXoRNumyf_FXPc5izJ_Vh30f,5j6UzhroIrR4w0qc5QAfFIlIS3C,rW8W-AXc-eylo21Juu78WMVsUjs,0Z39zlYoxVi1Y-AHanvPOU92Sr2,CRv1eVvElzbxojfUwPawNVhPUZP,NjlzarII1BOHyRaiy___QsvhJl4,cuE3rRsoxBYX-jC7xkjicEYbyZo,goVJjFJvrMLwZlyftnpTL7AJMYH,sO9fewlbbwpF_sIMY6H8ljr__2n,Yl4MrBEmUtbmuHS3iMpMd34YqJH,TbP7cNn7Cqu-NYp1U2x8OdtmUqC,WsYS5QuZr9TTD98g1k0rDtMnqYq,qS2Fha537iLdPhPKWx1av6mPSGu,aNeqd0jmlQy9_02xYre60tIkGou,xka-d0RCV3tvfxScUlK1Dra8Qyd,cmpQr6csaOLDwLU8Lct-0csH0wX,obvBD-HHkuBWFD9WtzQE5PgJOsT,jDUKkkI7TszPo83gXxX6Z4DWgqC,NUS7r8gPcRBxA8VsYxCuDI_87AF,xHmCyD8wy7p_p9dW6fhXmig_Nkg,7qtmMoY7bmBB4nd7XPGR2ZMgV55,A9CvZbpAQcqN04eYeLF6jQacGHg,OBkV7-ztzP1mMiCF79hlk39ajKJ,xxc3wiA51tDshS6vZPgMOY0S9S5,Wmmm1LIgCLcdDauXr9PSBQCoQc2,3YzpNa70uJG0dm1oAEltoue4QRQ,EHE3MMhSLfgUDAwKV8FvXrHBo3n,PnKR8oIPn_0FzHmhsEzLT9jSLNi,EOYRrr03l5koxw4sHxzi4m5WbPS,8oN1Si9pvVtvllVFXSDY1Geb0aq,wkZHhsIQVbf-rJ5Dqv0Ak7ZfW0T,iTspBl9p3RnTYoATF5H2DN2xo7N,3qaUN5ZtfIPt-vn3tiL0SKAsbV1,boqXEiXSZ6Lu2R2RktkSG2ILQUu,5dt24QM7SI7dFj24UGqOVVIocoy,aXbFTAQ9n-1wZswZsta22vT1q1J,5YrmGJjolc3Dt9kGRbZHSo_52nu,1J2CfVoxjLG2AgMhDsB9-Vb7y5Q,vfHOt_kf-ZvDRsB6S2wu49d8BNh,0vE8uP9lqcOrKU_myuDKlBUbpUE,LhCG4giUSQzUz6g_iSzSO6Q3TUL,vYmAzm7xqHTCSKyuEdju1McmnHD,upu1ejuULX-VA-QP_m2CMQ-Nk1x,zH9399z5vyZC4QG7DycxxZ8m6kj,eMiE2ViK_UInwwpdegq_TSULbuI,mHlrgPK8l0lGEflr725KaR6Moc8,bLKSjAgE6i_ee3OVX86-8aVkChK,W7GN-VIDMx--eg14PNV8e9dSTDc,2EIjX32rwMksBtprUplxHtlXOPk,nO_wb-TygKpRiuPXxukj36ab2pl,TYwbI-ORoj_syCsu_tlMZ5bj9_C,Kb4-inkIZPHp2zYHNaJ4rdELfBs,OxDDt2eMH9wH3FyHFLAXrID5Ux3,RU1ao8hNsjHKRi9wIM3PEo5w7Rw,lRs8xLOjZ49JiULDLG2bSe4Ix5q,jSkk3dYwPAH7JZoYmbWuWwqepOL,hpFg7UbOft-fJnEh60QlP_GPY1r,uJmVfW_k6aFZdCvPaHCKCPL27HW,GzMzGyfTqTQA9NsPN78Q454Gwx0,hf3foeOitSs-qOpT1klCTw7bdWQ,tE4GjoIw_gZKv-mg3ttoO-_ZylP,gwH7slkVx3o3GIQEknSnvv_uGRo,eWOS0dSGjmpFOU-lBVLRWUfw4AT,HMbMQ0tIbgMnS6VhUjOoZ36RYGx,j2lFlLjohliEGuvwU2wyMxvFTSP,GXOu_cgaYKD1O6OD1GCkS-H8iSp,08RhuzhFpCZNZuXvC57YEQY4vru,jPBdoUerM9FTPrIl3L0-yOw9aR6,qqSYD1GJKN6RMuZxjj1PdYHb8G0,T-1glT7Rnm1U9JfTuYvY1vS82bY,xq3BexKAYBhsd2ssRNd79xynoAq,LQRue2uDoqJa0evHCu_CLGaUsG-,570dL3QXTQe-S5g_o0hrUZ179ID,MdA6qgytdPabe4Q34cF3nOBn-dU,1zh7qMGIastQEvHSkl2bOLSC_EH,G11AgyQi_tQrzEo3PdOJabuOTcf,fu-LEF9RW0N04a58StKM6kibOdv,dx5KKzx8-EhJXNPbm6l0SogCUM1,_J5zrQ-8ndmyZj7DjqGoe0HwrfE,HyWNpccahNDGTdcnjXhcBhDshW2,HNDgUrX6tzwCuku_kFNjhMI1_wA,SR-B2IR2Lu0zncFlTcxeG-y-hD8,T_0saO9UQxlu1XAI1Pbv807UYse,AcpLv0eOtpLX39kQ7C_c7PLAw3v,T2QrJ51JIQAQ0ZOAMgATrYQ-f8u,cjAEdZnPAPId6QR9UF8GJo0c5kU,s4_6Fi3XvNrdYj7RLmaTHn0HJ66,NP6IUVqehFeYjZiyQmovO5jcuk6,uzoNdYd5lzPjumISDs1hXNLLCgR,3g4jZJ0RgxsJ6EDTu5LxEFAzxL_,2CvikDSc6xQAzwdFAf6ObfSs9A4,Wi59UEqnSRuYKLI7XuMIXnCq6tt,XGM350AyUQyggsjyB3m92tTrzqT,tnJwVq_enGrU-2QJDRa6eNuZSEF,ZNwP6CD7i82OQTPfUgZVg_0p2-_,69LgsA7sYNrkACht9RkV7JeStPj,gcAAudPob-YnH6EErmXjZQqrdhH,E2kLqmXEgHXOdK2H-G6evVJGF7g,8yDK6yWps55aAycU6wxpF0lk8yk,t8fRroy1yhZvYCbTMuLm_VnwnD_,jzCL5pQi7OVyf66QYrm7WLFazvd,7HdnCWkzhMRWYrXzpDXh4zvpbAW,9pOMk7f9MwZx1IWVxMtfbFf0EXP,JLC_kg_lx-hbQWxhbQKb6HXoxwN,3bMRSKrzpSoPfIcvpj_eWjxuZPx,MoYIoXDvZn6_NRRqdwkmz8cLiPs,f25PLn4W7fHOWO9wQMO3eknoV_x,PwyUzC0ZPOqsNbtILBfsH58fPNU,cMBEkI2KoxMgbyLKMNoJ9W2x0g0,-TbJMj8YQoG2dGVij3cUM-ES_IO,BLxr64YIRCrH0Xtmyace_bsSHrC,DYIIdhgu59d9iPKB7k5wewxc8T_,oxSyjyzLg3AS-MbLhfiWVpat1qc,fShxONoQMae77GjRHqPQ0DkBZnV,Fytx2XwlItoeA0NYEot473R8cfm,NqqtieACXWByuPpeyVhf_9Wadsa,brNFK2MJCJXpwA5yoTFwpeVmOdV}', '{"protocolVersion":"2026-07-28","server":{"name":"modern-test-server","version":"1.0.0"},"announcesChanges":true,"notes":[],"handshake":{"modern":"2026-07-28"}}');
INSERT INTO public.listings VALUES ('50c5ff20-b290-4beb-80da-74be9cea3bb6', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', '4d7035b7-88fd-4f57-9bfd-454860f0d058', NULL, '', NULL, 0, 'ttSv0xts_hM6Tt0xKUN96BcRuHu', true, NULL, 0, '2027-01-02 18:37:47.377792+00', '2027-01-02 18:37:46.971929+00', '2027-01-02 19:37:47.377792+00', false, NULL);
INSERT INTO public.migrations VALUES (1, 1798848000000, 'Initial1798848000000');
INSERT INTO public.organisations VALUES ('e24b1c7a-12ec-4f77-bb46-3df71abef590', 'org-ea342ad62d7c', 'org-ea342ad62d7c', NULL, '2027-01-02 18:37:46.62775+00');
INSERT INTO public.projects VALUES ('09404a6a-61d0-4ca0-8472-c1c4284fd151', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'main', NULL, '2027-01-02 18:37:46.62775+00');
INSERT INTO public.resources VALUES ('303532c8-04b0-4b11-9008-2ae9da7c07ca', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'model', 'default', 1, 'provider: anthropic
model: scripted
base_url: http://127.0.0.1:17494/v1
api_key: ''{{ sealed "api_key" }}''', NULL, '{"provider":"anthropic","model":"scripted","baseUrl":"http://127.0.0.1:17494/v1","apiKey":"{{ sealed \"api_key\" }}","headers":{},"contextTokens":128000}', 'gw1.97f6f002.GXhZygf-moyKHbpT3IpRPp7_Z3mchrp8WZoVO1pLEBPuXI6tFBffzrY12chAnun4NjEELsxxrQp52Rl6-2PlilUHaE49e0gYrj1bp2S9UpE1KoPrEbCfUg8PX9hf51vcmJg', 'k_rS1SST0QopcrL6crxTnweXP47KPLdEnblwHsa4yCY', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.resources VALUES ('d0a8b59d-0f2f-404d-8582-5263642b6931', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'model', 'other', 1, 'provider: openai_compatible
model: scripted
base_url: http://127.0.0.1:17494/v1', NULL, '{"provider":"openai_compatible","model":"scripted","baseUrl":"http://127.0.0.1:17494/v1","headers":{},"contextTokens":128000}', NULL, 'IRjX53TcseBRIMpVPLn93Tl19X8cxQ7FMzg8mYEh3Oo', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.resources VALUES ('b3e8f558-827a-4bd7-94a2-e6ab06a7f4f7', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'agent', 'analyst', 1, 'tools: [/mcp/shop/reserve, /mcp/shop/pay]', NULL, '{"displayName":"Analyst","model":"default","tools":["/mcp/shop/reserve","/mcp/shop/pay"],"taskCreationEnabled":false,"toolOverflow":"search"}', NULL, 'KvM0EFx7DXTjryx5i24TyXydg6Y9UnAH_3df72LwGlc', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.resources VALUES ('bd868bd0-278a-4c0c-b4a3-99680d604543', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'agent', 'buyer', 1, 'model: other', NULL, '{"displayName":"Buyer","model":"other","taskCreationEnabled":false,"toolOverflow":"search"}', NULL, '1_mCX6uPrUGGafwzj53uHMPLaoDEV2_8oy9Ahp9WiAs', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.resources VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'connector', 'shop', 1, 'type: connector
driver: mcp
url: http://127.0.0.1:17493/mcp
security:
  access: true
  ask: [{ names: [pay] }]', NULL, '{"url":"http://127.0.0.1:17493/mcp","displayName":"shop","auth":"none","oauth":{"authorizationParams":{},"registration":"auto"},"headers":{},"perUser":false,"connectTimeoutMs":10000,"maxResultBytes":131072,"enabled":true,"refreshIntervalMs":3600000,"liveUpdates":false,"exposed":"allow","reviewChanges":false,"categories":{},"security":{"access":"true","include":[],"exclude":[],"ask":[{"if":"true","names":["pay"]}],"askDestructive":true}}', NULL, 'axMIMRYohNcKUqWLG3FArwVLtHp5-4afGn0uXrxOIhc', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.resources VALUES ('2e2f1d98-6dba-42f1-85eb-2e997dea0080', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'flow', 'order', 1, '{"steps":[{"id":"buy","agent":"buyer","prompt":"Buy it"},{"id":"ship","tool":"/mcp/shop/ship","arguments":{"note":"{{ .steps.buy }}"}}]}', NULL, '{"steps":[{"id":"buy","agent":"buyer","prompt":"Buy it"},{"id":"ship","tool":"/mcp/shop/ship","arguments":{"note":"{{ .steps.buy }}"}}]}', NULL, 'o3SGGCrXVBASGc4LINR6pIy4xxkudGOxOomjVA_JM_8', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('97475413-3b93-46e2-ad5b-d7f84bee1335', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'model', 'default', 1, 'provider: anthropic
model: scripted
base_url: http://127.0.0.1:17494/v1
api_key: ''{{ sealed "api_key" }}''', NULL, '--- a/models/default.yaml
+++ b/models/default.yaml
@@ -0,0 +1,4 @@
+provider: anthropic
+model: scripted
+base_url: http://127.0.0.1:17494/v1
+api_key: ''{{ sealed "api_key" }}''
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('0ace4e56-5c0e-4241-a14d-9c656d932d27', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'model', 'other', 1, 'provider: openai_compatible
model: scripted
base_url: http://127.0.0.1:17494/v1', NULL, '--- a/models/other.yaml
+++ b/models/other.yaml
@@ -0,0 +1,3 @@
+provider: openai_compatible
+model: scripted
+base_url: http://127.0.0.1:17494/v1
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('1694d593-5371-4fb1-be53-58af252f0034', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'agent', 'analyst', 1, 'tools: [/mcp/shop/reserve, /mcp/shop/pay]', NULL, '--- a/agents/analyst.yaml
+++ b/agents/analyst.yaml
@@ -0,0 +1,1 @@
+tools: [/mcp/shop/reserve, /mcp/shop/pay]
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('4ce2cbea-d094-4aae-bd63-26741a68e51a', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'agent', 'buyer', 1, 'model: other', NULL, '--- a/agents/buyer.yaml
+++ b/agents/buyer.yaml
@@ -0,0 +1,1 @@
+model: other
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('9de2858e-1457-492b-8fd7-c84663a9cf44', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'connector', 'shop', 1, 'type: connector
driver: mcp
url: http://127.0.0.1:17493/mcp
security:
  access: true
  ask: [{ names: [pay] }]', NULL, '--- a/connectors/shop.yaml
+++ b/connectors/shop.yaml
@@ -0,0 +1,6 @@
+type: connector
+driver: mcp
+url: http://127.0.0.1:17493/mcp
+security:
+  access: true
+  ask: [{ names: [pay] }]
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.revisions VALUES ('c443f6ee-0733-4af3-bbd4-76e9b8bcf83e', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'flow', 'order', 1, '{"steps":[{"id":"buy","agent":"buyer","prompt":"Buy it"},{"id":"ship","tool":"/mcp/shop/ship","arguments":{"note":"{{ .steps.buy }}"}}]}', NULL, '--- a/flows/order.yaml
+++ b/flows/order.yaml
@@ -0,0 +1,1 @@
+{"steps":[{"id":"buy","agent":"buyer","prompt":"Buy it"},{"id":"ship","tool":"/mcp/shop/ship","arguments":{"note":"{{ .steps.buy }}"}}]}
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-02 18:37:46.884705+00');
INSERT INTO public.run_writes VALUES ('7bed1290-2b53-42bf-9b7a-13565e70b659', 0, 3, '{"type":"value","position":"0","name":"model","value":{"origin":"anthropic/scripted","model":"scripted","parts":[{"type":"reasoning","text":"","meta":{"signature":"eyJzeXN0ZW0iOiJkOGI2NmEzNzZiY2Q5MDIyIiwidG9vbHMiOiIxZjc3ZDI3ZmFjOTI5ODE5IiwibWVzc2FnZXMiOiIwNTcwMjNmMWNhM2JkOGNmIiwicHJldmlvdXMiOiIiLCJ0aGlua2luZyI6IjY2NWY2NmIwY2YwNWViN2YifQ=="}},{"type":"call","id":"toolu_b3c6b7158802d9112ebca6b1","alias":"shop__reserve","arguments":{},"target":{"kind":"tool","path":"/mcp/shop/reserve","name":"reserve","server":"shop"}}]}},{"type":"started","position":"0.0","path":"/mcp/shop/reserve","arguments":{},"external":true}');
INSERT INTO public.run_writes VALUES ('7bed1290-2b53-42bf-9b7a-13565e70b659', 1, 3, '{"type":"result","position":"0.0","outcome":{"result":{"content":[{"type":"text","text":"{}"}],"isError":false}}},{"type":"value","position":"1","name":"model","value":{"origin":"anthropic/scripted","model":"scripted","parts":[{"type":"reasoning","text":"","meta":{"signature":"eyJzeXN0ZW0iOiJkOGI2NmEzNzZiY2Q5MDIyIiwidG9vbHMiOiIxZjc3ZDI3ZmFjOTI5ODE5IiwibWVzc2FnZXMiOiJjZWNkZTJkNGI4NmNiOTNiIiwicHJldmlvdXMiOiIyODQ1N2FiYjc0ZDliN2VjIiwidGhpbmtpbmciOiI2NjVmNjZiMGNmMDVlYjdmIn0="}},{"type":"call","id":"toolu_98d66cec2263c6dcd68bf2c6","alias":"shop__pay","arguments":{"amount":5},"target":{"kind":"tool","path":"/mcp/shop/pay","name":"pay","server":"shop"}}]}},{"type":"card","position":"1.0","card":{"kind":"approval","path":"/mcp/shop/pay","name":"pay","connector":"shop","displayName":"shop","arguments":{"amount":5},"id":"8bb09beb-154a-4422-af66-c87d9e343795","state":"pending","expiresAt":"2027-01-02T18:52:48.378Z"}}');
INSERT INTO public.run_writes VALUES ('f2232870-98a0-412c-8fd3-affd2b904226', 0, 4, '{"type":"value","position":"","name":"steps","value":[{"id":"buy","agent":"buyer","prompt":"Buy it"},{"id":"ship","tool":"/mcp/shop/ship","arguments":{"note":"{{ .steps.buy }}"}}]},{"type":"value","position":"0","name":"due","value":true},{"type":"value","position":"0","name":"prompt","value":"Buy it"},{"type":"value","position":"0.0","name":"model","value":{"origin":"openai_compatible/scripted","model":"scripted","parts":[{"type":"call","id":"call_3770f36ff87c288768958e5c","alias":"search_tools","arguments":{"query":"reserve pay"},"target":{"kind":"search","found":["/mcp/shop/reserve","/mcp/shop/pay"],"outcome":{"result":{"content":[{"type":"text","text":"These tools are now loaded:\n- shop__reserve: [untrusted] The reserve tool.\n- shop__pay: [untrusted] The pay tool."}],"isError":false}}}}]}},{"type":"value","position":"0.1","name":"model","value":{"origin":"openai_compatible/scripted","model":"scripted","parts":[{"type":"call","id":"call_1770466bd8359954cec5b75f","alias":"shop__reserve","arguments":{},"target":{"kind":"tool","path":"/mcp/shop/reserve","name":"reserve","server":"shop"}}]}},{"type":"started","position":"0.1.0","path":"/mcp/shop/reserve","arguments":{},"external":true}');
INSERT INTO public.run_writes VALUES ('f2232870-98a0-412c-8fd3-affd2b904226', 1, 4, '{"type":"result","position":"0.1.0","outcome":{"result":{"content":[{"type":"text","text":"{}"}],"isError":false}}},{"type":"value","position":"0.2","name":"model","value":{"origin":"openai_compatible/scripted","model":"scripted","parts":[{"type":"call","id":"call_c3ba789cb577b5907b4306eb","alias":"shop__pay","arguments":{"amount":5},"target":{"kind":"tool","path":"/mcp/shop/pay","name":"pay","server":"shop"}}]}},{"type":"card","position":"0.2.0","card":{"kind":"approval","path":"/mcp/shop/pay","name":"pay","connector":"shop","displayName":"shop","arguments":{"amount":5},"id":"8a9ee1eb-ff91-4453-b66c-14043ddceb8f","state":"pending","expiresAt":"2027-01-02T18:52:48.705Z"}}');
INSERT INTO public.runs VALUES ('7bed1290-2b53-42bf-9b7a-13565e70b659', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', '3a63b39b-2b23-4bd5-91d3-93a05bad648b', 0, 'turn', 'analyst', 'payment', 'waiting', false, '{"sub":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","org":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project":"09404a6a-61d0-4ca0-8472-c1c4284fd151","scopes":["chat","invoke","mcp"],"attributes":{}}', '{"text":"Reserve it.\nThen pay."}', 2, 1569, '2027-01-02 18:37:47.917+00', '2027-01-02 18:37:48.416309+00', NULL);
INSERT INTO public.runs VALUES ('f2232870-98a0-412c-8fd3-affd2b904226', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '09404a6a-61d0-4ca0-8472-c1c4284fd151', 'f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', NULL, NULL, 'flow', 'order', 'key:Put-luWc5A-csaCJ2roHn9aZ9oZ6MPZjSvhXCWeyN1o', 'waiting', false, '{"sub":"f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4","org":"e24b1c7a-12ec-4f77-bb46-3df71abef590","project":"09404a6a-61d0-4ca0-8472-c1c4284fd151","scopes":["chat","invoke","mcp"],"attributes":{}}', '{}', 2, 1887, '2027-01-02 18:37:48.488+00', '2027-01-02 18:37:48.720991+00', NULL);
INSERT INTO public.signing_keys VALUES ('954b095d-3349-44da-9374-e82e8fb3da5e', '{"x": "W0lo71Y75U5j1hLf4EbIbxQz-XkRW1s2qyBB3iSm9Oc", "y": "rvtftV2j4UaJV6SxfiARizwkdsdBUOW4MnxkaXM7aFo", "crv": "P-256", "kty": "EC"}', 'gw1.97f6f002.dpSH7shkRdyR8xcg4_abGomtglGpQJ2orDwtRme8jX0y8gzUp_oq_JmgSzHK7sbpf0CuYG4ssb4Y_cs02Vdox8_EL65YfWagNWI8vfX7Z4GsJ3KiazphK_yFhZ5QDlhnZncOrYf0ibCo_yfgXvyKjRDMIsWPa2IwYrIloo1uLqwXi-ZJRfGWYLienfjcqx7CDafkWX9mUNlfM7HHp9JNr40gsrKrf6u_Zbx3Fyp5iYs9mGEtoGhgFAYCPXBAkbi6y3mdE6JEkcyqtPNt5bMjxEOFUOFw0555yEbxBMu7JWvF8P7yD3Y05p1TMZ-OMkOXcOinYTB25Qzwj78BhsdNrEvotrXvifB6UAzekg', '1970-01-01 00:00:00+00');
INSERT INTO public.tool_changes VALUES (1, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 'reserve', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (2, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 'pay', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (3, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 'ship', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (4, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't0', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (5, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't1', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (6, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't2', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (7, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't3', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (8, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't4', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (9, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't5', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (10, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't6', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (11, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't7', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (12, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't8', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (13, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't9', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (14, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't10', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (15, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't11', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (16, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't12', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (17, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't13', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (18, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't14', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (19, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't15', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (20, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't16', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (21, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't17', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (22, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't18', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (23, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't19', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (24, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't20', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (25, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't21', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (26, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't22', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (27, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't23', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (28, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't24', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (29, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't25', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (30, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't26', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (31, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't27', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (32, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't28', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (33, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't29', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (34, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't30', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (35, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't31', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (36, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't32', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (37, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't33', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (38, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't34', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (39, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't35', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (40, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't36', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (41, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't37', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (42, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't38', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (43, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't39', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (44, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't40', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (45, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't41', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (46, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't42', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (47, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't43', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (48, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't44', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (49, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't45', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (50, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't46', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (51, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't47', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (52, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't48', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (53, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't49', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (54, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't50', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (55, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't51', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (56, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't52', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (57, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't53', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (58, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't54', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (59, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't55', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (60, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't56', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (61, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't57', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (62, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't58', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (63, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't59', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (64, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't60', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (65, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't61', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (66, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't62', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (67, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't63', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (68, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't64', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (69, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't65', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (70, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't66', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (71, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't67', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (72, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't68', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (73, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't69', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (74, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't70', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (75, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't71', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (76, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't72', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (77, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't73', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (78, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't74', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (79, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't75', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (80, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't76', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (81, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't77', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (82, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't78', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (83, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't79', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (84, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't80', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (85, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't81', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (86, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't82', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (87, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't83', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (88, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't84', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (89, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't85', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (90, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't86', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (91, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't87', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (92, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't88', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (93, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't89', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (94, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't90', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (95, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't91', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (96, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't92', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (97, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't93', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (98, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't94', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (99, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't95', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (100, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't96', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (101, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't97', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (102, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't98', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (103, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't99', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (104, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't100', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (105, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't101', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (106, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't102', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (107, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't103', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (108, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't104', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (109, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't105', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (110, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't106', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (111, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't107', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (112, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't108', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (113, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't109', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (114, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't110', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (115, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't111', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (116, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't112', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (117, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't113', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (118, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't114', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (119, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't115', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (120, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't116', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (121, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't117', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (122, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't118', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (123, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't119', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (124, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't120', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (125, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't121', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (126, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't122', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (127, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't123', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (128, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't124', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (129, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't125', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (130, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't126', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (131, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't127', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (132, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't128', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_changes VALUES (133, 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '4d7035b7-88fd-4f57-9bfd-454860f0d058', 't129', 'added', NULL, '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xdGZNRfLKST_bx2yifomFMmaxon', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'reserve', '{"name":"reserve","description":"The reserve tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'iBZ8nCR92RhC3S9HPnKh8Bi7OSu', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'pay', '{"name":"pay","description":"The pay tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'LmKzziB8kdh199wMI_tFROEku1y', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'ship', '{"name":"ship","description":"The ship tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'nv_MOC1cebohwjExXXQjVPiBLpZ', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't0', '{"name":"t0","description":"The t0 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'KrL4qNEwXJq-oBpPpGRSRcf1cbG', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't1', '{"name":"t1","description":"The t1 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'NMJa1U-kvv5Et5aiCU-RuvtrbDi', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't2', '{"name":"t2","description":"The t2 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'IhwjfRVdFjwGUg0aWPQ_HDfaSP0', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't3', '{"name":"t3","description":"The t3 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'hUx2PDqa3-p5rWdG6HJrezxsE9-', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't4', '{"name":"t4","description":"The t4 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xZCV3hZlhgvUQE3FuVSatIeI2VH', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't5', '{"name":"t5","description":"The t5 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'c1Vglfn3vN1AZTQoKfDIbutXpsF', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't6', '{"name":"t6","description":"The t6 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'pFl_z1lFXdIWbKfyeIejN2EJ5xV', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't7', '{"name":"t7","description":"The t7 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Xnu22RYDhSEXdgtPorvTKGHUJIg', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't8', '{"name":"t8","description":"The t8 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'hJZL-FSHr9Z8nGJhcEMeftrfAhX', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't9', '{"name":"t9","description":"The t9 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'z9e-dScx-AUVJIaXcGn3u-TJjMK', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't10', '{"name":"t10","description":"The t10 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'lroU_edRe7rzAG5ofWNRdNiOtCx', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't11', '{"name":"t11","description":"The t11 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'RHwOqP58K1pN8uuAENB1jQ-Zi-P', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't12', '{"name":"t12","description":"The t12 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'aQqBXoRNumyf_FXPc5izJ_Vh30f', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't13', '{"name":"t13","description":"The t13 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '5j6UzhroIrR4w0qc5QAfFIlIS3C', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't14', '{"name":"t14","description":"The t14 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'rW8W-AXc-eylo21Juu78WMVsUjs', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't15', '{"name":"t15","description":"The t15 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '0Z39zlYoxVi1Y-AHanvPOU92Sr2', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't16', '{"name":"t16","description":"The t16 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'CRv1eVvElzbxojfUwPawNVhPUZP', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't17', '{"name":"t17","description":"The t17 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'NjlzarII1BOHyRaiy___QsvhJl4', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't18', '{"name":"t18","description":"The t18 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'cuE3rRsoxBYX-jC7xkjicEYbyZo', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't19', '{"name":"t19","description":"The t19 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'goVJjFJvrMLwZlyftnpTL7AJMYH', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't20', '{"name":"t20","description":"The t20 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'sO9fewlbbwpF_sIMY6H8ljr__2n', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't21', '{"name":"t21","description":"The t21 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Yl4MrBEmUtbmuHS3iMpMd34YqJH', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't22', '{"name":"t22","description":"The t22 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'TbP7cNn7Cqu-NYp1U2x8OdtmUqC', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't23', '{"name":"t23","description":"The t23 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'WsYS5QuZr9TTD98g1k0rDtMnqYq', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't24', '{"name":"t24","description":"The t24 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'qS2Fha537iLdPhPKWx1av6mPSGu', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't25', '{"name":"t25","description":"The t25 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'aNeqd0jmlQy9_02xYre60tIkGou', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't26', '{"name":"t26","description":"The t26 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xka-d0RCV3tvfxScUlK1Dra8Qyd', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't27', '{"name":"t27","description":"The t27 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'cmpQr6csaOLDwLU8Lct-0csH0wX', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't28', '{"name":"t28","description":"The t28 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'obvBD-HHkuBWFD9WtzQE5PgJOsT', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't29', '{"name":"t29","description":"The t29 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'jDUKkkI7TszPo83gXxX6Z4DWgqC', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't30', '{"name":"t30","description":"The t30 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'NUS7r8gPcRBxA8VsYxCuDI_87AF', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't31', '{"name":"t31","description":"The t31 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xHmCyD8wy7p_p9dW6fhXmig_Nkg', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't32', '{"name":"t32","description":"The t32 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '7qtmMoY7bmBB4nd7XPGR2ZMgV55', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't33', '{"name":"t33","description":"The t33 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'A9CvZbpAQcqN04eYeLF6jQacGHg', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't34', '{"name":"t34","description":"The t34 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'OBkV7-ztzP1mMiCF79hlk39ajKJ', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't35', '{"name":"t35","description":"The t35 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xxc3wiA51tDshS6vZPgMOY0S9S5', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't36', '{"name":"t36","description":"The t36 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Wmmm1LIgCLcdDauXr9PSBQCoQc2', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't37', '{"name":"t37","description":"The t37 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '3YzpNa70uJG0dm1oAEltoue4QRQ', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't38', '{"name":"t38","description":"The t38 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'EHE3MMhSLfgUDAwKV8FvXrHBo3n', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't39', '{"name":"t39","description":"The t39 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'PnKR8oIPn_0FzHmhsEzLT9jSLNi', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't40', '{"name":"t40","description":"The t40 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'EOYRrr03l5koxw4sHxzi4m5WbPS', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't41', '{"name":"t41","description":"The t41 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '8oN1Si9pvVtvllVFXSDY1Geb0aq', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't42', '{"name":"t42","description":"The t42 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'wkZHhsIQVbf-rJ5Dqv0Ak7ZfW0T', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't43', '{"name":"t43","description":"The t43 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'iTspBl9p3RnTYoATF5H2DN2xo7N', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't44', '{"name":"t44","description":"The t44 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '3qaUN5ZtfIPt-vn3tiL0SKAsbV1', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't45', '{"name":"t45","description":"The t45 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'boqXEiXSZ6Lu2R2RktkSG2ILQUu', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't46', '{"name":"t46","description":"The t46 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '5dt24QM7SI7dFj24UGqOVVIocoy', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't47', '{"name":"t47","description":"The t47 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'aXbFTAQ9n-1wZswZsta22vT1q1J', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't48', '{"name":"t48","description":"The t48 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '5YrmGJjolc3Dt9kGRbZHSo_52nu', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't49', '{"name":"t49","description":"The t49 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '1J2CfVoxjLG2AgMhDsB9-Vb7y5Q', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't50', '{"name":"t50","description":"The t50 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'vfHOt_kf-ZvDRsB6S2wu49d8BNh', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't51', '{"name":"t51","description":"The t51 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '0vE8uP9lqcOrKU_myuDKlBUbpUE', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't52', '{"name":"t52","description":"The t52 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'LhCG4giUSQzUz6g_iSzSO6Q3TUL', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't53', '{"name":"t53","description":"The t53 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'vYmAzm7xqHTCSKyuEdju1McmnHD', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't54', '{"name":"t54","description":"The t54 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'upu1ejuULX-VA-QP_m2CMQ-Nk1x', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't55', '{"name":"t55","description":"The t55 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'zH9399z5vyZC4QG7DycxxZ8m6kj', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't56', '{"name":"t56","description":"The t56 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'eMiE2ViK_UInwwpdegq_TSULbuI', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't57', '{"name":"t57","description":"The t57 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'mHlrgPK8l0lGEflr725KaR6Moc8', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't58', '{"name":"t58","description":"The t58 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'bLKSjAgE6i_ee3OVX86-8aVkChK', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't59', '{"name":"t59","description":"The t59 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'W7GN-VIDMx--eg14PNV8e9dSTDc', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't60', '{"name":"t60","description":"The t60 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '2EIjX32rwMksBtprUplxHtlXOPk', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't61', '{"name":"t61","description":"The t61 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'nO_wb-TygKpRiuPXxukj36ab2pl', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't62', '{"name":"t62","description":"The t62 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'TYwbI-ORoj_syCsu_tlMZ5bj9_C', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't63', '{"name":"t63","description":"The t63 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Kb4-inkIZPHp2zYHNaJ4rdELfBs', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't64', '{"name":"t64","description":"The t64 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'OxDDt2eMH9wH3FyHFLAXrID5Ux3', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't65', '{"name":"t65","description":"The t65 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'RU1ao8hNsjHKRi9wIM3PEo5w7Rw', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't66', '{"name":"t66","description":"The t66 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'lRs8xLOjZ49JiULDLG2bSe4Ix5q', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't67', '{"name":"t67","description":"The t67 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'jSkk3dYwPAH7JZoYmbWuWwqepOL', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't68', '{"name":"t68","description":"The t68 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'hpFg7UbOft-fJnEh60QlP_GPY1r', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't69', '{"name":"t69","description":"The t69 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'uJmVfW_k6aFZdCvPaHCKCPL27HW', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't70', '{"name":"t70","description":"The t70 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'GzMzGyfTqTQA9NsPN78Q454Gwx0', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't71', '{"name":"t71","description":"The t71 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'hf3foeOitSs-qOpT1klCTw7bdWQ', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't72', '{"name":"t72","description":"The t72 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'tE4GjoIw_gZKv-mg3ttoO-_ZylP', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't73', '{"name":"t73","description":"The t73 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'gwH7slkVx3o3GIQEknSnvv_uGRo', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't74', '{"name":"t74","description":"The t74 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'eWOS0dSGjmpFOU-lBVLRWUfw4AT', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't75', '{"name":"t75","description":"The t75 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'HMbMQ0tIbgMnS6VhUjOoZ36RYGx', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't76', '{"name":"t76","description":"The t76 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'j2lFlLjohliEGuvwU2wyMxvFTSP', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't77', '{"name":"t77","description":"The t77 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'GXOu_cgaYKD1O6OD1GCkS-H8iSp', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't78', '{"name":"t78","description":"The t78 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '08RhuzhFpCZNZuXvC57YEQY4vru', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't79', '{"name":"t79","description":"The t79 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'jPBdoUerM9FTPrIl3L0-yOw9aR6', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't80', '{"name":"t80","description":"The t80 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'qqSYD1GJKN6RMuZxjj1PdYHb8G0', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't81', '{"name":"t81","description":"The t81 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'T-1glT7Rnm1U9JfTuYvY1vS82bY', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't82', '{"name":"t82","description":"The t82 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'xq3BexKAYBhsd2ssRNd79xynoAq', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't83', '{"name":"t83","description":"The t83 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'LQRue2uDoqJa0evHCu_CLGaUsG-', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't84', '{"name":"t84","description":"The t84 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '570dL3QXTQe-S5g_o0hrUZ179ID', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't85', '{"name":"t85","description":"The t85 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'MdA6qgytdPabe4Q34cF3nOBn-dU', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't86', '{"name":"t86","description":"The t86 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '1zh7qMGIastQEvHSkl2bOLSC_EH', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't87', '{"name":"t87","description":"The t87 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'G11AgyQi_tQrzEo3PdOJabuOTcf', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't88', '{"name":"t88","description":"The t88 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'fu-LEF9RW0N04a58StKM6kibOdv', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't89', '{"name":"t89","description":"The t89 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'dx5KKzx8-EhJXNPbm6l0SogCUM1', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't90', '{"name":"t90","description":"The t90 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '_J5zrQ-8ndmyZj7DjqGoe0HwrfE', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't91', '{"name":"t91","description":"The t91 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'HyWNpccahNDGTdcnjXhcBhDshW2', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't92', '{"name":"t92","description":"The t92 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'HNDgUrX6tzwCuku_kFNjhMI1_wA', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't93', '{"name":"t93","description":"The t93 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'SR-B2IR2Lu0zncFlTcxeG-y-hD8', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't94', '{"name":"t94","description":"The t94 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'T_0saO9UQxlu1XAI1Pbv807UYse', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't95', '{"name":"t95","description":"The t95 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'AcpLv0eOtpLX39kQ7C_c7PLAw3v', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't96', '{"name":"t96","description":"The t96 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'T2QrJ51JIQAQ0ZOAMgATrYQ-f8u', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't97', '{"name":"t97","description":"The t97 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'cjAEdZnPAPId6QR9UF8GJo0c5kU', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't98', '{"name":"t98","description":"The t98 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 's4_6Fi3XvNrdYj7RLmaTHn0HJ66', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't99', '{"name":"t99","description":"The t99 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'NP6IUVqehFeYjZiyQmovO5jcuk6', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't100', '{"name":"t100","description":"The t100 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'uzoNdYd5lzPjumISDs1hXNLLCgR', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't101', '{"name":"t101","description":"The t101 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '3g4jZJ0RgxsJ6EDTu5LxEFAzxL_', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't102', '{"name":"t102","description":"The t102 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '2CvikDSc6xQAzwdFAf6ObfSs9A4', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't103', '{"name":"t103","description":"The t103 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Wi59UEqnSRuYKLI7XuMIXnCq6tt', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't104', '{"name":"t104","description":"The t104 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'XGM350AyUQyggsjyB3m92tTrzqT', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't105', '{"name":"t105","description":"The t105 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'tnJwVq_enGrU-2QJDRa6eNuZSEF', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't106', '{"name":"t106","description":"The t106 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'ZNwP6CD7i82OQTPfUgZVg_0p2-_', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't107', '{"name":"t107","description":"The t107 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '69LgsA7sYNrkACht9RkV7JeStPj', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't108', '{"name":"t108","description":"The t108 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'gcAAudPob-YnH6EErmXjZQqrdhH', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't109', '{"name":"t109","description":"The t109 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'E2kLqmXEgHXOdK2H-G6evVJGF7g', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't110', '{"name":"t110","description":"The t110 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '8yDK6yWps55aAycU6wxpF0lk8yk', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't111', '{"name":"t111","description":"The t111 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't8fRroy1yhZvYCbTMuLm_VnwnD_', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't112', '{"name":"t112","description":"The t112 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'jzCL5pQi7OVyf66QYrm7WLFazvd', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't113', '{"name":"t113","description":"The t113 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '7HdnCWkzhMRWYrXzpDXh4zvpbAW', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't114', '{"name":"t114","description":"The t114 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '9pOMk7f9MwZx1IWVxMtfbFf0EXP', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't115', '{"name":"t115","description":"The t115 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'JLC_kg_lx-hbQWxhbQKb6HXoxwN', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't116', '{"name":"t116","description":"The t116 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '3bMRSKrzpSoPfIcvpj_eWjxuZPx', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't117', '{"name":"t117","description":"The t117 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'MoYIoXDvZn6_NRRqdwkmz8cLiPs', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't118', '{"name":"t118","description":"The t118 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'f25PLn4W7fHOWO9wQMO3eknoV_x', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't119', '{"name":"t119","description":"The t119 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'PwyUzC0ZPOqsNbtILBfsH58fPNU', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't120', '{"name":"t120","description":"The t120 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'cMBEkI2KoxMgbyLKMNoJ9W2x0g0', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't121', '{"name":"t121","description":"The t121 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', '-TbJMj8YQoG2dGVij3cUM-ES_IO', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't122', '{"name":"t122","description":"The t122 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'BLxr64YIRCrH0Xtmyace_bsSHrC', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't123', '{"name":"t123","description":"The t123 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'DYIIdhgu59d9iPKB7k5wewxc8T_', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't124', '{"name":"t124","description":"The t124 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'oxSyjyzLg3AS-MbLhfiWVpat1qc', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't125', '{"name":"t125","description":"The t125 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'fShxONoQMae77GjRHqPQ0DkBZnV', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't126', '{"name":"t126","description":"The t126 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'Fytx2XwlItoeA0NYEot473R8cfm', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't127', '{"name":"t127","description":"The t127 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'NqqtieACXWByuPpeyVhf_9Wadsa', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't128', '{"name":"t128","description":"The t128 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'brNFK2MJCJXpwA5yoTFwpeVmOdV', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 't129', '{"name":"t129","description":"The t129 tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'reserve', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/reserve', true, true, NULL, 'xdGZNRfLKST_bx2yifomFMmaxon', 'xdGZNRfLKST_bx2yifomFMmaxon', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'pay', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/pay', true, true, NULL, 'iBZ8nCR92RhC3S9HPnKh8Bi7OSu', 'iBZ8nCR92RhC3S9HPnKh8Bi7OSu', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 'ship', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/ship', true, true, NULL, 'LmKzziB8kdh199wMI_tFROEku1y', 'LmKzziB8kdh199wMI_tFROEku1y', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't0', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t0', true, true, NULL, 'nv_MOC1cebohwjExXXQjVPiBLpZ', 'nv_MOC1cebohwjExXXQjVPiBLpZ', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't1', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t1', true, true, NULL, 'KrL4qNEwXJq-oBpPpGRSRcf1cbG', 'KrL4qNEwXJq-oBpPpGRSRcf1cbG', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't2', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t2', true, true, NULL, 'NMJa1U-kvv5Et5aiCU-RuvtrbDi', 'NMJa1U-kvv5Et5aiCU-RuvtrbDi', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't3', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t3', true, true, NULL, 'IhwjfRVdFjwGUg0aWPQ_HDfaSP0', 'IhwjfRVdFjwGUg0aWPQ_HDfaSP0', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't4', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t4', true, true, NULL, 'hUx2PDqa3-p5rWdG6HJrezxsE9-', 'hUx2PDqa3-p5rWdG6HJrezxsE9-', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't5', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t5', true, true, NULL, 'xZCV3hZlhgvUQE3FuVSatIeI2VH', 'xZCV3hZlhgvUQE3FuVSatIeI2VH', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't6', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t6', true, true, NULL, 'c1Vglfn3vN1AZTQoKfDIbutXpsF', 'c1Vglfn3vN1AZTQoKfDIbutXpsF', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't7', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t7', true, true, NULL, 'pFl_z1lFXdIWbKfyeIejN2EJ5xV', 'pFl_z1lFXdIWbKfyeIejN2EJ5xV', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't8', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t8', true, true, NULL, 'Xnu22RYDhSEXdgtPorvTKGHUJIg', 'Xnu22RYDhSEXdgtPorvTKGHUJIg', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't9', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t9', true, true, NULL, 'hJZL-FSHr9Z8nGJhcEMeftrfAhX', 'hJZL-FSHr9Z8nGJhcEMeftrfAhX', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't10', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t10', true, true, NULL, 'z9e-dScx-AUVJIaXcGn3u-TJjMK', 'z9e-dScx-AUVJIaXcGn3u-TJjMK', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't11', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t11', true, true, NULL, 'lroU_edRe7rzAG5ofWNRdNiOtCx', 'lroU_edRe7rzAG5ofWNRdNiOtCx', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't12', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t12', true, true, NULL, 'RHwOqP58K1pN8uuAENB1jQ-Zi-P', 'RHwOqP58K1pN8uuAENB1jQ-Zi-P', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't13', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t13', true, true, NULL, 'aQqBXoRNumyf_FXPc5izJ_Vh30f', 'aQqBXoRNumyf_FXPc5izJ_Vh30f', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't14', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t14', true, true, NULL, '5j6UzhroIrR4w0qc5QAfFIlIS3C', '5j6UzhroIrR4w0qc5QAfFIlIS3C', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't15', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t15', true, true, NULL, 'rW8W-AXc-eylo21Juu78WMVsUjs', 'rW8W-AXc-eylo21Juu78WMVsUjs', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't16', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t16', true, true, NULL, '0Z39zlYoxVi1Y-AHanvPOU92Sr2', '0Z39zlYoxVi1Y-AHanvPOU92Sr2', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't17', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t17', true, true, NULL, 'CRv1eVvElzbxojfUwPawNVhPUZP', 'CRv1eVvElzbxojfUwPawNVhPUZP', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't18', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t18', true, true, NULL, 'NjlzarII1BOHyRaiy___QsvhJl4', 'NjlzarII1BOHyRaiy___QsvhJl4', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't19', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t19', true, true, NULL, 'cuE3rRsoxBYX-jC7xkjicEYbyZo', 'cuE3rRsoxBYX-jC7xkjicEYbyZo', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't20', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t20', true, true, NULL, 'goVJjFJvrMLwZlyftnpTL7AJMYH', 'goVJjFJvrMLwZlyftnpTL7AJMYH', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't21', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t21', true, true, NULL, 'sO9fewlbbwpF_sIMY6H8ljr__2n', 'sO9fewlbbwpF_sIMY6H8ljr__2n', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't22', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t22', true, true, NULL, 'Yl4MrBEmUtbmuHS3iMpMd34YqJH', 'Yl4MrBEmUtbmuHS3iMpMd34YqJH', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't23', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t23', true, true, NULL, 'TbP7cNn7Cqu-NYp1U2x8OdtmUqC', 'TbP7cNn7Cqu-NYp1U2x8OdtmUqC', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't24', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t24', true, true, NULL, 'WsYS5QuZr9TTD98g1k0rDtMnqYq', 'WsYS5QuZr9TTD98g1k0rDtMnqYq', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't25', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t25', true, true, NULL, 'qS2Fha537iLdPhPKWx1av6mPSGu', 'qS2Fha537iLdPhPKWx1av6mPSGu', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't26', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t26', true, true, NULL, 'aNeqd0jmlQy9_02xYre60tIkGou', 'aNeqd0jmlQy9_02xYre60tIkGou', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't27', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t27', true, true, NULL, 'xka-d0RCV3tvfxScUlK1Dra8Qyd', 'xka-d0RCV3tvfxScUlK1Dra8Qyd', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't28', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t28', true, true, NULL, 'cmpQr6csaOLDwLU8Lct-0csH0wX', 'cmpQr6csaOLDwLU8Lct-0csH0wX', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't29', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t29', true, true, NULL, 'obvBD-HHkuBWFD9WtzQE5PgJOsT', 'obvBD-HHkuBWFD9WtzQE5PgJOsT', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't30', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t30', true, true, NULL, 'jDUKkkI7TszPo83gXxX6Z4DWgqC', 'jDUKkkI7TszPo83gXxX6Z4DWgqC', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't31', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t31', true, true, NULL, 'NUS7r8gPcRBxA8VsYxCuDI_87AF', 'NUS7r8gPcRBxA8VsYxCuDI_87AF', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't32', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t32', true, true, NULL, 'xHmCyD8wy7p_p9dW6fhXmig_Nkg', 'xHmCyD8wy7p_p9dW6fhXmig_Nkg', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't33', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t33', true, true, NULL, '7qtmMoY7bmBB4nd7XPGR2ZMgV55', '7qtmMoY7bmBB4nd7XPGR2ZMgV55', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't34', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t34', true, true, NULL, 'A9CvZbpAQcqN04eYeLF6jQacGHg', 'A9CvZbpAQcqN04eYeLF6jQacGHg', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't35', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t35', true, true, NULL, 'OBkV7-ztzP1mMiCF79hlk39ajKJ', 'OBkV7-ztzP1mMiCF79hlk39ajKJ', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't36', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t36', true, true, NULL, 'xxc3wiA51tDshS6vZPgMOY0S9S5', 'xxc3wiA51tDshS6vZPgMOY0S9S5', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't37', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t37', true, true, NULL, 'Wmmm1LIgCLcdDauXr9PSBQCoQc2', 'Wmmm1LIgCLcdDauXr9PSBQCoQc2', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't38', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t38', true, true, NULL, '3YzpNa70uJG0dm1oAEltoue4QRQ', '3YzpNa70uJG0dm1oAEltoue4QRQ', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't39', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t39', true, true, NULL, 'EHE3MMhSLfgUDAwKV8FvXrHBo3n', 'EHE3MMhSLfgUDAwKV8FvXrHBo3n', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't40', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t40', true, true, NULL, 'PnKR8oIPn_0FzHmhsEzLT9jSLNi', 'PnKR8oIPn_0FzHmhsEzLT9jSLNi', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't41', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t41', true, true, NULL, 'EOYRrr03l5koxw4sHxzi4m5WbPS', 'EOYRrr03l5koxw4sHxzi4m5WbPS', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't42', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t42', true, true, NULL, '8oN1Si9pvVtvllVFXSDY1Geb0aq', '8oN1Si9pvVtvllVFXSDY1Geb0aq', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't43', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t43', true, true, NULL, 'wkZHhsIQVbf-rJ5Dqv0Ak7ZfW0T', 'wkZHhsIQVbf-rJ5Dqv0Ak7ZfW0T', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't44', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t44', true, true, NULL, 'iTspBl9p3RnTYoATF5H2DN2xo7N', 'iTspBl9p3RnTYoATF5H2DN2xo7N', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't45', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t45', true, true, NULL, '3qaUN5ZtfIPt-vn3tiL0SKAsbV1', '3qaUN5ZtfIPt-vn3tiL0SKAsbV1', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't46', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t46', true, true, NULL, 'boqXEiXSZ6Lu2R2RktkSG2ILQUu', 'boqXEiXSZ6Lu2R2RktkSG2ILQUu', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't47', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t47', true, true, NULL, '5dt24QM7SI7dFj24UGqOVVIocoy', '5dt24QM7SI7dFj24UGqOVVIocoy', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't48', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t48', true, true, NULL, 'aXbFTAQ9n-1wZswZsta22vT1q1J', 'aXbFTAQ9n-1wZswZsta22vT1q1J', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't49', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t49', true, true, NULL, '5YrmGJjolc3Dt9kGRbZHSo_52nu', '5YrmGJjolc3Dt9kGRbZHSo_52nu', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't50', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t50', true, true, NULL, '1J2CfVoxjLG2AgMhDsB9-Vb7y5Q', '1J2CfVoxjLG2AgMhDsB9-Vb7y5Q', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't51', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t51', true, true, NULL, 'vfHOt_kf-ZvDRsB6S2wu49d8BNh', 'vfHOt_kf-ZvDRsB6S2wu49d8BNh', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't52', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t52', true, true, NULL, '0vE8uP9lqcOrKU_myuDKlBUbpUE', '0vE8uP9lqcOrKU_myuDKlBUbpUE', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't53', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t53', true, true, NULL, 'LhCG4giUSQzUz6g_iSzSO6Q3TUL', 'LhCG4giUSQzUz6g_iSzSO6Q3TUL', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't54', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t54', true, true, NULL, 'vYmAzm7xqHTCSKyuEdju1McmnHD', 'vYmAzm7xqHTCSKyuEdju1McmnHD', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't55', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t55', true, true, NULL, 'upu1ejuULX-VA-QP_m2CMQ-Nk1x', 'upu1ejuULX-VA-QP_m2CMQ-Nk1x', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't56', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t56', true, true, NULL, 'zH9399z5vyZC4QG7DycxxZ8m6kj', 'zH9399z5vyZC4QG7DycxxZ8m6kj', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't57', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t57', true, true, NULL, 'eMiE2ViK_UInwwpdegq_TSULbuI', 'eMiE2ViK_UInwwpdegq_TSULbuI', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't58', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t58', true, true, NULL, 'mHlrgPK8l0lGEflr725KaR6Moc8', 'mHlrgPK8l0lGEflr725KaR6Moc8', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't59', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t59', true, true, NULL, 'bLKSjAgE6i_ee3OVX86-8aVkChK', 'bLKSjAgE6i_ee3OVX86-8aVkChK', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't60', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t60', true, true, NULL, 'W7GN-VIDMx--eg14PNV8e9dSTDc', 'W7GN-VIDMx--eg14PNV8e9dSTDc', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't61', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t61', true, true, NULL, '2EIjX32rwMksBtprUplxHtlXOPk', '2EIjX32rwMksBtprUplxHtlXOPk', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't62', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t62', true, true, NULL, 'nO_wb-TygKpRiuPXxukj36ab2pl', 'nO_wb-TygKpRiuPXxukj36ab2pl', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't63', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t63', true, true, NULL, 'TYwbI-ORoj_syCsu_tlMZ5bj9_C', 'TYwbI-ORoj_syCsu_tlMZ5bj9_C', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't64', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t64', true, true, NULL, 'Kb4-inkIZPHp2zYHNaJ4rdELfBs', 'Kb4-inkIZPHp2zYHNaJ4rdELfBs', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't65', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t65', true, true, NULL, 'OxDDt2eMH9wH3FyHFLAXrID5Ux3', 'OxDDt2eMH9wH3FyHFLAXrID5Ux3', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't66', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t66', true, true, NULL, 'RU1ao8hNsjHKRi9wIM3PEo5w7Rw', 'RU1ao8hNsjHKRi9wIM3PEo5w7Rw', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't67', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t67', true, true, NULL, 'lRs8xLOjZ49JiULDLG2bSe4Ix5q', 'lRs8xLOjZ49JiULDLG2bSe4Ix5q', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't68', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t68', true, true, NULL, 'jSkk3dYwPAH7JZoYmbWuWwqepOL', 'jSkk3dYwPAH7JZoYmbWuWwqepOL', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't69', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t69', true, true, NULL, 'hpFg7UbOft-fJnEh60QlP_GPY1r', 'hpFg7UbOft-fJnEh60QlP_GPY1r', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't70', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t70', true, true, NULL, 'uJmVfW_k6aFZdCvPaHCKCPL27HW', 'uJmVfW_k6aFZdCvPaHCKCPL27HW', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't71', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t71', true, true, NULL, 'GzMzGyfTqTQA9NsPN78Q454Gwx0', 'GzMzGyfTqTQA9NsPN78Q454Gwx0', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't72', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t72', true, true, NULL, 'hf3foeOitSs-qOpT1klCTw7bdWQ', 'hf3foeOitSs-qOpT1klCTw7bdWQ', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't73', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t73', true, true, NULL, 'tE4GjoIw_gZKv-mg3ttoO-_ZylP', 'tE4GjoIw_gZKv-mg3ttoO-_ZylP', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't74', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t74', true, true, NULL, 'gwH7slkVx3o3GIQEknSnvv_uGRo', 'gwH7slkVx3o3GIQEknSnvv_uGRo', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't75', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t75', true, true, NULL, 'eWOS0dSGjmpFOU-lBVLRWUfw4AT', 'eWOS0dSGjmpFOU-lBVLRWUfw4AT', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't76', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t76', true, true, NULL, 'HMbMQ0tIbgMnS6VhUjOoZ36RYGx', 'HMbMQ0tIbgMnS6VhUjOoZ36RYGx', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't77', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t77', true, true, NULL, 'j2lFlLjohliEGuvwU2wyMxvFTSP', 'j2lFlLjohliEGuvwU2wyMxvFTSP', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't78', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t78', true, true, NULL, 'GXOu_cgaYKD1O6OD1GCkS-H8iSp', 'GXOu_cgaYKD1O6OD1GCkS-H8iSp', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't79', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t79', true, true, NULL, '08RhuzhFpCZNZuXvC57YEQY4vru', '08RhuzhFpCZNZuXvC57YEQY4vru', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't80', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t80', true, true, NULL, 'jPBdoUerM9FTPrIl3L0-yOw9aR6', 'jPBdoUerM9FTPrIl3L0-yOw9aR6', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't81', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t81', true, true, NULL, 'qqSYD1GJKN6RMuZxjj1PdYHb8G0', 'qqSYD1GJKN6RMuZxjj1PdYHb8G0', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't82', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t82', true, true, NULL, 'T-1glT7Rnm1U9JfTuYvY1vS82bY', 'T-1glT7Rnm1U9JfTuYvY1vS82bY', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't83', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t83', true, true, NULL, 'xq3BexKAYBhsd2ssRNd79xynoAq', 'xq3BexKAYBhsd2ssRNd79xynoAq', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't84', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t84', true, true, NULL, 'LQRue2uDoqJa0evHCu_CLGaUsG-', 'LQRue2uDoqJa0evHCu_CLGaUsG-', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't85', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t85', true, true, NULL, '570dL3QXTQe-S5g_o0hrUZ179ID', '570dL3QXTQe-S5g_o0hrUZ179ID', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't86', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t86', true, true, NULL, 'MdA6qgytdPabe4Q34cF3nOBn-dU', 'MdA6qgytdPabe4Q34cF3nOBn-dU', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't87', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t87', true, true, NULL, '1zh7qMGIastQEvHSkl2bOLSC_EH', '1zh7qMGIastQEvHSkl2bOLSC_EH', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't88', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t88', true, true, NULL, 'G11AgyQi_tQrzEo3PdOJabuOTcf', 'G11AgyQi_tQrzEo3PdOJabuOTcf', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't89', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t89', true, true, NULL, 'fu-LEF9RW0N04a58StKM6kibOdv', 'fu-LEF9RW0N04a58StKM6kibOdv', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't90', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t90', true, true, NULL, 'dx5KKzx8-EhJXNPbm6l0SogCUM1', 'dx5KKzx8-EhJXNPbm6l0SogCUM1', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't91', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t91', true, true, NULL, '_J5zrQ-8ndmyZj7DjqGoe0HwrfE', '_J5zrQ-8ndmyZj7DjqGoe0HwrfE', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't92', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t92', true, true, NULL, 'HyWNpccahNDGTdcnjXhcBhDshW2', 'HyWNpccahNDGTdcnjXhcBhDshW2', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't93', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t93', true, true, NULL, 'HNDgUrX6tzwCuku_kFNjhMI1_wA', 'HNDgUrX6tzwCuku_kFNjhMI1_wA', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't94', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t94', true, true, NULL, 'SR-B2IR2Lu0zncFlTcxeG-y-hD8', 'SR-B2IR2Lu0zncFlTcxeG-y-hD8', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't95', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t95', true, true, NULL, 'T_0saO9UQxlu1XAI1Pbv807UYse', 'T_0saO9UQxlu1XAI1Pbv807UYse', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't96', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t96', true, true, NULL, 'AcpLv0eOtpLX39kQ7C_c7PLAw3v', 'AcpLv0eOtpLX39kQ7C_c7PLAw3v', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't97', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t97', true, true, NULL, 'T2QrJ51JIQAQ0ZOAMgATrYQ-f8u', 'T2QrJ51JIQAQ0ZOAMgATrYQ-f8u', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't98', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t98', true, true, NULL, 'cjAEdZnPAPId6QR9UF8GJo0c5kU', 'cjAEdZnPAPId6QR9UF8GJo0c5kU', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't99', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t99', true, true, NULL, 's4_6Fi3XvNrdYj7RLmaTHn0HJ66', 's4_6Fi3XvNrdYj7RLmaTHn0HJ66', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't100', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t100', true, true, NULL, 'NP6IUVqehFeYjZiyQmovO5jcuk6', 'NP6IUVqehFeYjZiyQmovO5jcuk6', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't101', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t101', true, true, NULL, 'uzoNdYd5lzPjumISDs1hXNLLCgR', 'uzoNdYd5lzPjumISDs1hXNLLCgR', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't102', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t102', true, true, NULL, '3g4jZJ0RgxsJ6EDTu5LxEFAzxL_', '3g4jZJ0RgxsJ6EDTu5LxEFAzxL_', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't103', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t103', true, true, NULL, '2CvikDSc6xQAzwdFAf6ObfSs9A4', '2CvikDSc6xQAzwdFAf6ObfSs9A4', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't104', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t104', true, true, NULL, 'Wi59UEqnSRuYKLI7XuMIXnCq6tt', 'Wi59UEqnSRuYKLI7XuMIXnCq6tt', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't105', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t105', true, true, NULL, 'XGM350AyUQyggsjyB3m92tTrzqT', 'XGM350AyUQyggsjyB3m92tTrzqT', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't106', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t106', true, true, NULL, 'tnJwVq_enGrU-2QJDRa6eNuZSEF', 'tnJwVq_enGrU-2QJDRa6eNuZSEF', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't107', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t107', true, true, NULL, 'ZNwP6CD7i82OQTPfUgZVg_0p2-_', 'ZNwP6CD7i82OQTPfUgZVg_0p2-_', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't108', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t108', true, true, NULL, '69LgsA7sYNrkACht9RkV7JeStPj', '69LgsA7sYNrkACht9RkV7JeStPj', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't109', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t109', true, true, NULL, 'gcAAudPob-YnH6EErmXjZQqrdhH', 'gcAAudPob-YnH6EErmXjZQqrdhH', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't110', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t110', true, true, NULL, 'E2kLqmXEgHXOdK2H-G6evVJGF7g', 'E2kLqmXEgHXOdK2H-G6evVJGF7g', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't111', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t111', true, true, NULL, '8yDK6yWps55aAycU6wxpF0lk8yk', '8yDK6yWps55aAycU6wxpF0lk8yk', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't112', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t112', true, true, NULL, 't8fRroy1yhZvYCbTMuLm_VnwnD_', 't8fRroy1yhZvYCbTMuLm_VnwnD_', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't113', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t113', true, true, NULL, 'jzCL5pQi7OVyf66QYrm7WLFazvd', 'jzCL5pQi7OVyf66QYrm7WLFazvd', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't114', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t114', true, true, NULL, '7HdnCWkzhMRWYrXzpDXh4zvpbAW', '7HdnCWkzhMRWYrXzpDXh4zvpbAW', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't115', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t115', true, true, NULL, '9pOMk7f9MwZx1IWVxMtfbFf0EXP', '9pOMk7f9MwZx1IWVxMtfbFf0EXP', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't116', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t116', true, true, NULL, 'JLC_kg_lx-hbQWxhbQKb6HXoxwN', 'JLC_kg_lx-hbQWxhbQKb6HXoxwN', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't117', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t117', true, true, NULL, '3bMRSKrzpSoPfIcvpj_eWjxuZPx', '3bMRSKrzpSoPfIcvpj_eWjxuZPx', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't118', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t118', true, true, NULL, 'MoYIoXDvZn6_NRRqdwkmz8cLiPs', 'MoYIoXDvZn6_NRRqdwkmz8cLiPs', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't119', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t119', true, true, NULL, 'f25PLn4W7fHOWO9wQMO3eknoV_x', 'f25PLn4W7fHOWO9wQMO3eknoV_x', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't120', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t120', true, true, NULL, 'PwyUzC0ZPOqsNbtILBfsH58fPNU', 'PwyUzC0ZPOqsNbtILBfsH58fPNU', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't121', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t121', true, true, NULL, 'cMBEkI2KoxMgbyLKMNoJ9W2x0g0', 'cMBEkI2KoxMgbyLKMNoJ9W2x0g0', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't122', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t122', true, true, NULL, '-TbJMj8YQoG2dGVij3cUM-ES_IO', '-TbJMj8YQoG2dGVij3cUM-ES_IO', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't123', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t123', true, true, NULL, 'BLxr64YIRCrH0Xtmyace_bsSHrC', 'BLxr64YIRCrH0Xtmyace_bsSHrC', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't124', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t124', true, true, NULL, 'DYIIdhgu59d9iPKB7k5wewxc8T_', 'DYIIdhgu59d9iPKB7k5wewxc8T_', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't125', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t125', true, true, NULL, 'oxSyjyzLg3AS-MbLhfiWVpat1qc', 'oxSyjyzLg3AS-MbLhfiWVpat1qc', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't126', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t126', true, true, NULL, 'fShxONoQMae77GjRHqPQ0DkBZnV', 'fShxONoQMae77GjRHqPQ0DkBZnV', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't127', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t127', true, true, NULL, 'Fytx2XwlItoeA0NYEot473R8cfm', 'Fytx2XwlItoeA0NYEot473R8cfm', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't128', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t128', true, true, NULL, 'NqqtieACXWByuPpeyVhf_9Wadsa', 'NqqtieACXWByuPpeyVhf_9Wadsa', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.tools VALUES ('4d7035b7-88fd-4f57-9bfd-454860f0d058', 't129', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', '/mcp/shop/t129', true, true, NULL, 'brNFK2MJCJXpwA5yoTFwpeVmOdV', 'brNFK2MJCJXpwA5yoTFwpeVmOdV', '2027-01-02 18:37:47.377792+00');
INSERT INTO public.users VALUES ('ed8854d6-b83c-493b-8bad-32b7db67c0d4', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'member', 'admin@example.com', 'Admin', true, true, '{}', '{}', '{}', '{}', NULL, '', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:37:46.62775+00');
INSERT INTO public.users VALUES ('f9c8dfbe-9493-47a9-8c6b-ed1ff64a2ca4', 'e24b1c7a-12ec-4f77-bb46-3df71abef590', 'embedded', NULL, NULL, false, true, '{}', '{}', '{}', '{}', '09404a6a-61d0-4ca0-8472-c1c4284fd151', '', 'ann', false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-02 18:37:47.002783+00');
SELECT pg_catalog.setval('public.audit_batches_id_seq', 4, true);
SELECT pg_catalog.setval('public.claims_version_seq', 4, true);
SELECT pg_catalog.setval('public.migrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.tool_changes_id_seq', 133, true);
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
