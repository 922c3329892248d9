-- {"org":"org-39b82620ca35","serviceToken":"gws_MQpQxTb6DhvY0nxtD7cWpDzH4WnSWDkhGke1KsMDk8w","features":{"project":{"org":"org-f8de3b9e27d5","id":"45a1fa4e-9294-4aca-8198-d947349d979b","orgId":"1a2c8059-b506-4d76-8627-fb85edd198eb","serviceToken":"gws_pkrqBDML3bWFkmmx3tCTELHxu9dd-kDDOR9V9cNaNOs","adminToken":"gwp_JImcHCWcAHYH3cJJ0H-ppH0D4-ws9GaqnWWRrcrLhxY"},"madeAt":1799101007882,"spend":[{"customer":"globex","cost":0.020907000000000002},{"customer":"","cost":0.001932}],"webhookSecret":"whsec_iYHTvdpSpOO/dutvo/235lfe2/+/xvHE34ocQcnNeb0=","client":{"id":"72a89f83-a467-4d3f-9566-764f7c3eb3bf","refreshToken":"gwc_TAx1eT0s6uDc1j_NzLbsuPxBVzPsB3imqOql_7M0q9Y.1.MMs454d1jhzUi4qqqaeRcs-G615NKu_KiQG_Ae_O23Y"},"scimToken":"gws_oCM-oCjE3LPXG7GYUU7isKWsnDx6sxr1B1QS3_qzVSg"}}
CREATE FUNCTION public.refuse_ctid() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
         IF current_query() LIKE '%WHERE ctid%' THEN RAISE 'A ctid names a row in each partition of %', TG_TABLE_NAME; END IF;
         RETURN NULL; END $$;
CREATE TABLE public.allowances (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    run_id uuid,
    account_id uuid,
    connector text,
    path text,
    source text,
    version text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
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
CREATE TABLE public.approval_links (
    secret_hash text NOT NULL,
    card_id uuid NOT NULL,
    subject text NOT NULL,
    return_url text,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.attachments (
    file_id uuid NOT NULL,
    run_id uuid NOT NULL,
    sealed_data bytea,
    clear_data text
);
CREATE TABLE public.audit_arguments (
    org_id uuid NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    sealed_arguments bytea,
    clear_arguments text,
    words bigint[] NOT NULL
);
CREATE TABLE public.audit_batches (
    id bigint NOT NULL,
    records text NOT NULL,
    arguments text
);
ALTER TABLE ONLY public.audit_batches ALTER COLUMN records SET STORAGE MAIN;
ALTER TABLE ONLY public.audit_batches ALTER COLUMN arguments SET STORAGE MAIN;
CREATE SEQUENCE public.audit_batches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_batches_id_seq OWNED BY public.audit_batches.id;
CREATE TABLE public.audit_keys (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    key text NOT NULL,
    CONSTRAINT "CHK_598b34ee928b98b4457d8f15bb" CHECK ((key ~~ 'gw1.%'::text))
);
CREATE TABLE public.audit_names (
    id bigint NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid,
    user_id uuid,
    tag bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    field text NOT NULL,
    value text NOT NULL
);
CREATE SEQUENCE public.audit_names_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_names_id_seq OWNED BY public.audit_names.id;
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
    other_request_id text,
    detail text,
    cached_input_tokens integer,
    cache_write_tokens integer,
    cost double precision,
    provider_model text,
    account_id uuid,
    client text,
    approved_by text,
    account text,
    call_id uuid,
    trace_id uuid
)
PARTITION BY RANGE (at);
CREATE TABLE public.audit_records_2027_01_04 (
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
    other_request_id text,
    detail text,
    cached_input_tokens integer,
    cache_write_tokens integer,
    cost double precision,
    provider_model text,
    account_id uuid,
    client text,
    approved_by text,
    account text,
    call_id uuid,
    trace_id uuid
)
PARTITION BY LIST (org_id);
CREATE TABLE public.audit_records_2027_01_04_rest (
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
    other_request_id text,
    detail text,
    cached_input_tokens integer,
    cache_write_tokens integer,
    cost double precision,
    provider_model text,
    account_id uuid,
    client text,
    approved_by text,
    account text,
    call_id uuid,
    trace_id uuid
);
CREATE TABLE public.audit_records_other (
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
    other_request_id text,
    detail text,
    cached_input_tokens integer,
    cache_write_tokens integer,
    cost double precision,
    provider_model text,
    account_id uuid,
    client text,
    approved_by text,
    account text,
    call_id uuid,
    trace_id uuid
);
CREATE TABLE public.audit_settings (
    org_id uuid NOT NULL,
    retention_days integer NOT NULL
);
CREATE TABLE public.audit_unmoved (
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
    detail text,
    cached_input_tokens integer,
    cache_write_tokens integer,
    cost double precision,
    provider_model text,
    account_id uuid,
    client text,
    approved_by text,
    account text,
    call_id uuid,
    in_spend boolean DEFAULT false NOT NULL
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
    clear_request text,
    state text DEFAULT 'pending'::text NOT NULL,
    clear_content text,
    spent boolean DEFAULT false NOT NULL,
    noticed boolean DEFAULT false NOT NULL,
    answered_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL,
    sealed_request bytea,
    sealed_content bytea,
    account_id uuid,
    awaits text[],
    awaits_host boolean DEFAULT false NOT NULL
);
CREATE TABLE public.catalogs (
    connector_id uuid NOT NULL,
    org_id uuid NOT NULL,
    revision integer NOT NULL,
    accepted_instructions text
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
CREATE TABLE public.client_authorizations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    member_id uuid NOT NULL,
    user_id uuid NOT NULL,
    server text NOT NULL,
    client_id text NOT NULL,
    client_name text NOT NULL,
    client_host text NOT NULL,
    redirect_uri text NOT NULL,
    challenge text NOT NULL,
    code_hash text NOT NULL,
    family_hash text,
    salt text NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    rotations timestamp with time zone[] DEFAULT '{}'::timestamp with time zone[] NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    refreshed_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.client_registrations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash text,
    used_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.client_requests (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    request text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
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
    by_link boolean DEFAULT false NOT NULL,
    return_url text,
    code_hash text,
    held_grant text,
    CONSTRAINT "CHK_307715f1871f9d77ea62cddca5" CHECK ((held_grant ~~ 'gw1.%'::text)),
    CONSTRAINT "CHK_a8d3fc2df8dbeb70848cb3d06c" CHECK ((verifier ~~ 'gw1.%'::text))
);
CREATE TABLE public.content_conversions (
    name text NOT NULL,
    after text[] NOT NULL
);
CREATE TABLE public.content_keys (
    name text NOT NULL
);
CREATE TABLE public.conversations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    client_id text NOT NULL,
    clear_title text,
    agent text NOT NULL,
    turns integer NOT NULL,
    updated_at timestamp(3) with time zone DEFAULT now(),
    sealed_title bytea,
    pinned boolean DEFAULT false NOT NULL,
    title_words bigint[],
    words bigint[],
    indexed_turns integer DEFAULT 0 NOT NULL,
    indexed_writes integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.database_mark (
    id boolean NOT NULL,
    home text NOT NULL,
    server_started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    restored_at timestamp with time zone
);
CREATE TABLE public.digest_keys (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    key text NOT NULL,
    CONSTRAINT "CHK_5ea04f080d0f2658ad611f1a49" CHECK ((key ~~ 'gw1.%'::text))
);
CREATE TABLE public.documents (
    project_id uuid NOT NULL,
    id text NOT NULL,
    org_id uuid NOT NULL,
    gzip bytea NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL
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
    subject text,
    name text,
    added_at timestamp with time zone,
    chosen_at timestamp with time zone,
    CONSTRAINT "CHK_6e77db1af6aad80269e26b6b5a" CHECK ((tokens ~~ 'gw1.%'::text))
);
CREATE TABLE public.hidden_tools (
    project_id uuid NOT NULL,
    slug text NOT NULL,
    name text NOT NULL,
    org_id uuid NOT NULL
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
    facts json NOT NULL,
    instructions text,
    instructions_accepted boolean DEFAULT false NOT NULL
);
CREATE TABLE public.listings (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    connector_id uuid NOT NULL,
    user_id uuid,
    holder text NOT NULL,
    connected_at text,
    generation integer DEFAULT 0 NOT NULL,
    content_hash text,
    usable boolean DEFAULT false NOT NULL,
    failure json,
    failures integer DEFAULT 0 NOT NULL,
    listed_at timestamp with time zone,
    attempted_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone,
    listens boolean DEFAULT false NOT NULL,
    declined text,
    account_id uuid
);
CREATE TABLE public.memories (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid NOT NULL,
    user_id uuid NOT NULL,
    clear_text text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    sealed_text bytea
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
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    allowed_clients text[]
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
    clear_entries text,
    sealed_entries bytea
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
    clear_input text,
    writes integer DEFAULT 0 NOT NULL,
    length bigint NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    offered_at timestamp with time zone,
    sealed_input bytea,
    fault text,
    takeovers integer DEFAULT 0 NOT NULL,
    parent integer,
    replaces integer,
    posted_as text,
    unattended boolean DEFAULT false NOT NULL,
    kept_until timestamp with time zone
);
CREATE TABLE public.runtime_credentials (
    token_hash text NOT NULL,
    name text NOT NULL,
    org_ids uuid[],
    expires_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.scim_groups (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    org_id uuid NOT NULL,
    name text NOT NULL,
    external_id text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.scim_users (
    user_id uuid NOT NULL,
    org_id uuid NOT NULL,
    user_name text NOT NULL,
    external_id text,
    emails text[] NOT NULL,
    document text NOT NULL,
    deactivated_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.sessions (
    token_hash text NOT NULL,
    org_id uuid NOT NULL,
    user_id uuid NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    browser text,
    address text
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
    expires_at timestamp with time zone NOT NULL,
    own boolean DEFAULT false NOT NULL,
    mail text,
    mail_at timestamp with time zone
);
CREATE TABLE public.signing_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    public_key jsonb NOT NULL,
    private_key text NOT NULL,
    signs_from timestamp with time zone NOT NULL,
    CONSTRAINT "CHK_6927b446e5b207d3827df7fa6b" CHECK ((private_key ~~ 'gw1.%'::text))
);
CREATE TABLE public.spend (
    project_id uuid NOT NULL,
    day integer NOT NULL,
    user_id uuid NOT NULL,
    names uuid NOT NULL,
    customer text NOT NULL,
    agent text NOT NULL,
    model text NOT NULL,
    org_id uuid NOT NULL,
    model_steps double precision NOT NULL,
    unpriced_steps double precision NOT NULL,
    input_tokens double precision NOT NULL,
    cached_input_tokens double precision NOT NULL,
    cache_write_tokens double precision NOT NULL,
    output_tokens double precision NOT NULL,
    cost double precision NOT NULL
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
CREATE TABLE public.sso_requirements (
    org_id uuid NOT NULL,
    token_hash text NOT NULL,
    holder_id uuid
);
CREATE TABLE public.sso_trials (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    user_id uuid NOT NULL,
    issuer text NOT NULL,
    client_id text NOT NULL,
    client_secret text NOT NULL,
    scopes text[] NOT NULL,
    domains text[] NOT NULL,
    groups_claim text NOT NULL,
    sign_in_hours integer NOT NULL,
    outcome jsonb,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_a6d14970d9893fcd2cc73200fc" CHECK ((client_secret ~~ 'gw1.%'::text))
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
    output_tokens double precision NOT NULL,
    cached_input_tokens double precision DEFAULT '0'::double precision NOT NULL,
    cache_write_tokens double precision DEFAULT '0'::double precision NOT NULL,
    cost double precision DEFAULT '0'::double precision NOT NULL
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
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    directory_groups text[] DEFAULT '{}'::text[] NOT NULL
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
CREATE TABLE public.webhook_deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    webhook_id uuid NOT NULL,
    type text NOT NULL,
    project_id uuid,
    user_id uuid,
    connector text,
    data text,
    record_keys text[],
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    attempted_at timestamp with time zone,
    outcome text,
    delivered_at timestamp with time zone
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    org_id uuid NOT NULL,
    project_id uuid,
    url text NOT NULL,
    events text[] NOT NULL,
    with_arguments boolean NOT NULL,
    enabled boolean NOT NULL,
    secret text NOT NULL,
    old_secret text,
    old_secret_until timestamp with time zone,
    authorization_header text,
    failures integer DEFAULT 0 NOT NULL,
    rest_until timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT "CHK_1b597545b2edbf456d4d77f928" CHECK ((old_secret ~~ 'gw1.%'::text)),
    CONSTRAINT "CHK_52518596c710ffdac3f6856d9c" CHECK ((authorization_header ~~ 'gw1.%'::text)),
    CONSTRAINT "CHK_5ef0b100342e11768796f5661c" CHECK ((secret ~~ 'gw1.%'::text))
);
CREATE TABLE public.whole_results (
    run_id uuid NOT NULL,
    "position" text NOT NULL,
    sealed_text bytea,
    clear_text text
);
ALTER TABLE ONLY public.audit_records ATTACH PARTITION public.audit_records_2027_01_04 FOR VALUES FROM ('2027-01-04 00:00:00+00') TO ('2027-01-11 00:00:00+00');
ALTER TABLE ONLY public.audit_records_2027_01_04 ATTACH PARTITION public.audit_records_2027_01_04_rest DEFAULT;
ALTER TABLE ONLY public.audit_records ATTACH PARTITION public.audit_records_other DEFAULT;
ALTER TABLE ONLY public.audit_batches ALTER COLUMN id SET DEFAULT nextval('public.audit_batches_id_seq'::regclass);
ALTER TABLE ONLY public.audit_names ALTER COLUMN id SET DEFAULT nextval('public.audit_names_id_seq'::regclass);
ALTER TABLE ONLY public.claims ALTER COLUMN version SET DEFAULT nextval('public.claims_version_seq'::regclass);
ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);
ALTER TABLE ONLY public.tool_changes ALTER COLUMN id SET DEFAULT nextval('public.tool_changes_id_seq'::regclass);
INSERT INTO public.allowances VALUES ('11612dce-e15e-45e9-9d22-29cfa9c21d90', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', NULL, NULL, 'shop', '/mcp/shop/log', NULL, 'BMdMZHya15cLu2BKebuvGb70O5tpYYF7amGKd4PG-cM', '2027-01-04 22:16:47.642133+00');
INSERT INTO public.api_tokens VALUES ('a479f29e-f25a-4854-abc2-1a6fbe13c39d', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', NULL, 'df444619-9328-4cc7-bbd2-bf81a4d4456e', 'admin', 'kSjsvB1WTZU8mAJioowfbgaDtesMw59_3aeggd_Zgr8', '{admin}', NULL, '2027-01-04 22:16:45.732349+00', NULL, '2027-01-04 22:16:45.710177+00');
INSERT INTO public.api_tokens VALUES ('3b369de3-2d06-4182-af16-dcc84d6c505c', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 'host', 'VCUNC4oLotND0lrBrWz76ZgDUrRHj6CWHAnNrwKPpuk', '{tokens}', NULL, '2027-01-04 22:16:46.105941+00', NULL, '2027-01-04 22:16:45.710177+00');
INSERT INTO public.api_tokens VALUES ('9d2996ff-adc1-4da9-99d0-255c1e4cc0b9', '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, 'f8146612-1b35-4669-88d1-6598c710f336', 'admin', 'BifXXr9uXRx41foDYxxz_bSatY5TkyhTp4dAb_XgU74', '{admin}', NULL, '2027-01-04 22:16:46.880453+00', NULL, '2027-01-04 22:16:46.859413+00');
INSERT INTO public.api_tokens VALUES ('599782dd-7ae3-4170-b818-0c5f2fa4ec6f', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, 'host', '0TUMn0ULv-7RvdH56p8HWn1co4AM343YEAluYrrHfeM', '{tokens}', NULL, '2027-01-04 22:16:47.062811+00', NULL, '2027-01-04 22:16:46.859413+00');
INSERT INTO public.api_tokens VALUES ('5713add7-5062-4c7f-a559-57016d858c7f', '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, 'Directory', 'gGIg2F_e3Yz2fvWmefPN_9cUBhyPD6VKt4jaYiP-M-4', '{scim}', NULL, '2027-01-04 22:16:47.839378+00', 'admin@example.com', '2027-01-04 22:16:47.830533+00');
INSERT INTO public.attachments VALUES ('a3fa08f1-0d08-47e4-ad11-ac10909031b9', '86013860-88f1-4d71-b706-1b875081888a', '\x0197f6f002bd97a655fba859784463397cad1d72e9a1e4669d175db6d4bf7b78cc3146bedc90804d776bc28dc8546249c787244a6174bd0aefe10ca8dca8ef97a0aef4e629f03bd1e02ed4eef4a9d0f80ad8536dd69b429433e115bc1119a6cd06f8aedf4f0f01e29e7e77799fe72746a0eb563f0d18a21b18ef877e3606eba966ffacb46c49fcf89a1c3dcb37', NULL);
INSERT INTO public.audit_arguments VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.811+00', '208fa79c-963d-4430-8739-27406abc0c7b', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', '\x0197f6f002e8e3fe9dbcf2addb314996f2bc47f7d76609b190b9fb081a3e4a2663e5a5630b240d', NULL, '{}');
INSERT INTO public.audit_arguments VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.622+00', 'c496cbc2-5888-4d46-a25b-886b3712a10a', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '\x0197f6f002352471914a3c4e9a324061994b90346cddc2c4ea3832cc69528d7e6c40563f6ff0c878bc67e7c9b1200a5e8a8484f6bebb', NULL, '{-72683398070778,90935403741581,116504663238645}');
INSERT INTO public.audit_arguments VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.695+00', 'e28fc875-4fa5-4056-8627-f96f8ac0f44b', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '\x0197f6f002ec51bd030a115001183994615c992dbf164a5486e1f247f5a699410df9d8dff6f16c04e046757e7a8a8e2d3b6808d8cb51', NULL, '{-72683398070778,90935403741581,116504663238645}');
INSERT INTO public.audit_arguments VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.763+00', '0fec33fe-ab7c-40b1-938c-3e47d0d5755d', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', '\x0197f6f002a9e780af4645bdc08426c40d49d01ad149acce4f95edc25158e87379832922638644ac2c3e990cb68921e5445530e11326', NULL, '{-72683398070778,90935403741581,116504663238645}');
INSERT INTO public.audit_keys VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'gw1.97f6f002.VgTy6hPg8A0-Ue49V8Pno_9ly_Cc6_Cit081xbhqpmYgJ_ZuF8xnJNZtzOqXDLxxO_Sx2WkcT_u28EGLJvwPWRHHwjv9ZW4');
INSERT INTO public.audit_keys VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'gw1.97f6f002.Rj8AGcVNLqSoaW5_LmZCogjquVfVmN5e3Zuz1t8ItgBba1a0T27aUVhGXj7rnIQVLv3F6fsBxXo-JlV-RLbrkKmwINWrlIc');
INSERT INTO public.audit_names VALUES (1, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -435263236733089145, '2027-01-04 22:16:46.058+00', 'target', 'REGION');
INSERT INTO public.audit_names VALUES (2, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'df444619-9328-4cc7-bbd2-bf81a4d4456e', -5375863449244896257, '2027-01-04 22:16:46.058+00', 'actor', 'admin@example.com');
INSERT INTO public.audit_names VALUES (3, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 4313080751036558908, '2027-01-04 22:16:46.058+00', 'action', 'variables.update');
INSERT INTO public.audit_names VALUES (4, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 4668659028303562451, '2027-01-04 22:16:46.076+00', 'target', 'main');
INSERT INTO public.audit_names VALUES (5, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -7673945444941621401, '2027-01-04 22:16:46.076+00', 'action', 'project.deploy');
INSERT INTO public.audit_names VALUES (6, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 3487502424639025279, '2027-01-04 22:16:46.415+00', 'target', 'desk');
INSERT INTO public.audit_names VALUES (7, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', 8509967327418621461, '2027-01-04 22:16:46.415+00', 'actor', 'ann');
INSERT INTO public.audit_names VALUES (8, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -5469058352796518268, '2027-01-04 22:16:46.415+00', 'action', 'connect');
INSERT INTO public.audit_names VALUES (9, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -6416227070426261567, '2027-01-04 22:16:47.002+00', 'target', 'main');
INSERT INTO public.audit_names VALUES (10, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'f8146612-1b35-4669-88d1-6598c710f336', 2011003958715026890, '2027-01-04 22:16:47.002+00', 'actor', 'admin@example.com');
INSERT INTO public.audit_names VALUES (11, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, 7532749090702935354, '2027-01-04 22:16:47.002+00', 'action', 'project.deploy');
INSERT INTO public.audit_names VALUES (12, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, -3719702079520403318, '2027-01-04 22:16:47.047+00', 'target', '127.0.0.1:17497');
INSERT INTO public.audit_names VALUES (13, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, 'f8146612-1b35-4669-88d1-6598c710f336', 2011003958715026890, '2027-01-04 22:16:47.047+00', 'actor', 'admin@example.com');
INSERT INTO public.audit_names VALUES (14, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, -4599377277131638863, '2027-01-04 22:16:47.047+00', 'action', 'webhook.create');
INSERT INTO public.audit_names VALUES (15, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -6517872666847578812, '2027-01-04 22:16:46.819+00', 'target', 'default');
INSERT INTO public.audit_names VALUES (16, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -4246581289604614733, '2027-01-04 22:16:46.811+00', 'target', '/mcp/desk/whoami');
INSERT INTO public.audit_names VALUES (17, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, -8604889457285784725, '2027-01-04 22:16:46.612+00', 'target', '/lib/gangway/ai/remember');
INSERT INTO public.audit_names VALUES (18, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 423772203334963119, '2027-01-04 22:16:46.612+00', 'agent', 'api');
INSERT INTO public.audit_names VALUES (19, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', NULL, 1556436194692044845, '2027-01-04 22:16:46.819+00', 'agent', 'analyst');
INSERT INTO public.audit_names VALUES (20, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -3982033598778777505, '2027-01-04 22:16:47.183+00', 'target', 'desk');
INSERT INTO public.audit_names VALUES (21, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', 1676157597438132058, '2027-01-04 22:16:47.183+00', 'actor', 'bea');
INSERT INTO public.audit_names VALUES (22, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -3801814151254058559, '2027-01-04 22:16:47.183+00', 'customer', 'globex');
INSERT INTO public.audit_names VALUES (23, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, 8013506670515136745, '2027-01-04 22:16:47.183+00', 'action', 'connect');
INSERT INTO public.audit_names VALUES (24, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -785848362136190955, '2027-01-04 22:16:47.477+00', 'target', 'default');
INSERT INTO public.audit_names VALUES (25, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -7394501429611977163, '2027-01-04 22:16:47.477+00', 'agent', 'analyst');
INSERT INTO public.audit_names VALUES (26, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -3356352202227850612, '2027-01-04 22:16:47.622+00', 'target', '/mcp/shop/log');
INSERT INTO public.audit_names VALUES (27, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, 1304233559673475571, '2027-01-04 22:16:47.817+00', 'target', 'Editor (localhost)');
INSERT INTO public.audit_names VALUES (28, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', -1250960361958822678, '2027-01-04 22:16:47.817+00', 'actor', 'ben@example.com');
INSERT INTO public.audit_names VALUES (29, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -7853986788973142756, '2027-01-04 22:16:47.817+00', 'action', 'client.allow');
INSERT INTO public.audit_names VALUES (30, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, -5928168473147200348, '2027-01-04 22:16:47.836+00', 'target', 'Directory');
INSERT INTO public.audit_names VALUES (31, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, -846326524423096644, '2027-01-04 22:16:47.836+00', 'action', 'token.create');
INSERT INTO public.audit_names VALUES (32, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, 651930067999812592, '2027-01-04 22:16:47.852+00', 'target', 'cy@example.com');
INSERT INTO public.audit_names VALUES (33, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, 592445393699896045, '2027-01-04 22:16:47.852+00', 'actor', 'token Directory');
INSERT INTO public.audit_names VALUES (34, '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, NULL, 7519689559078043321, '2027-01-04 22:16:47.852+00', 'action', 'person.provision');
INSERT INTO public.audit_names VALUES (35, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -4870827593468341210, '2027-01-04 22:16:47.763+00', 'target', '/mcp/shop/refund');
INSERT INTO public.audit_names VALUES (36, '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', NULL, -3296587555803311083, '2027-01-04 22:16:47.695+00', 'approved_by', 'bea');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.058+00', '6f9d055f-bdee-4b91-a2f6-ec1b03daec83', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'df444619-9328-4cc7-bbd2-bf81a4d4456e', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'variables.update', NULL, NULL, NULL, 'REGION', NULL, NULL, 'ok', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.076+00', '4e4d2b8d-c677-4eda-b7d1-49c4d1ab1bde', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'df444619-9328-4cc7-bbd2-bf81a4d4456e', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'project.deploy', NULL, NULL, NULL, 'main', NULL, NULL, 'ok', NULL, '{"changed":3,"files":["gangway.yaml","models/default.yaml","connectors/desk.yaml"]}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.415+00', 'b6251f6c-6516-4de9-a119-9e58313afbae', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', NULL, NULL, NULL, NULL, 'connection', 'ann', NULL, 'connect', NULL, NULL, 'desk', 'desk', NULL, NULL, 'ok', NULL, NULL, NULL, NULL, NULL, NULL, '4075073c-12ba-4c7d-889a-c8a271a7150f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.002+00', '62c903db-13e0-4a16-b103-8401f7cd4845', '45a1fa4e-9294-4aca-8198-d947349d979b', 'f8146612-1b35-4669-88d1-6598c710f336', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'project.deploy', NULL, NULL, NULL, 'main', NULL, NULL, 'ok', NULL, '{"changed":6,"files":["gangway.yaml","models/default.yaml","connectors/desk.yaml","connectors/shop.yaml","connectors/stock.yaml","mcp_servers/team.yaml"]}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.047+00', 'cfe5c196-c94b-4de5-a4ca-a4a297de9d44', NULL, 'f8146612-1b35-4669-88d1-6598c710f336', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'webhook.create', NULL, NULL, NULL, '127.0.0.1:17497', NULL, NULL, 'ok', NULL, '{"id":"244e8396-821a-4bd0-99e8-78637add8c37","events":["audit.records"],"withArguments":true,"enabled":true}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.612+00', '3e7abd0e-f47f-424c-85ad-89259f1fec87', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', NULL, 29, NULL, NULL, 'call', 'ann', NULL, NULL, 'api', 'invoke', NULL, '/lib/gangway/ai/remember', 'allow', 'built-in', 'ok', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '41f535a0-3af3-4063-9d74-938db0ac34f7');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.763+00', 'e19af4b2-fdc9-413e-8807-71c5fb36316e', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', '9a59aca1-dac9-4e42-9824-d6e2ab8074b0', 26, 449, 4, 'model', 'ann', NULL, NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, NULL, 'scripted', NULL, NULL, NULL, NULL, NULL, '66546ab2-33c4-4d8d-9d6f-56d5c8eaf7b4');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.811+00', '208fa79c-963d-4430-8739-27406abc0c7b', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', '9a59aca1-dac9-4e42-9824-d6e2ab8074b0', 41, NULL, NULL, 'call', 'ann', NULL, NULL, 'analyst', 'chat', 'desk', '/mcp/desk/whoami', 'allow', 'connector/desk access', 'ok', NULL, NULL, NULL, NULL, NULL, NULL, '4075073c-12ba-4c7d-889a-c8a271a7150f', NULL, NULL, NULL, NULL, '66546ab2-33c4-4d8d-9d6f-56d5c8eaf7b4');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', '2027-01-04 22:16:46.819+00', 'fee9dd22-504e-4ef3-bd0c-2d877be1174a', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', '9a59aca1-dac9-4e42-9824-d6e2ab8074b0', 7, 519, 12, 'model', 'ann', NULL, NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, NULL, 'scripted', NULL, NULL, NULL, NULL, NULL, '66546ab2-33c4-4d8d-9d6f-56d5c8eaf7b4');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.183+00', '12f05a36-423d-47ed-aa3b-391a3916d722', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', NULL, NULL, NULL, NULL, 'connection', 'bea', 'globex', 'connect', NULL, NULL, 'desk', 'desk', NULL, NULL, 'ok', NULL, NULL, NULL, NULL, NULL, NULL, '5a4778e9-5cfa-46b9-990f-d92faaae4f65', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.256+00', 'e9730079-72ab-4aec-bf4a-9f0500a423b1', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', NULL, NULL, NULL, NULL, 'connection', 'bea', 'globex', 'connect', NULL, NULL, 'desk', 'desk', NULL, NULL, 'ok', NULL, NULL, NULL, NULL, NULL, NULL, '079e6634-63f7-4cb9-ba5e-64734679ab45', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.477+00', 'b8abddbd-aa3f-4d91-9b17-131f61af42f1', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '86013860-88f1-4d71-b706-1b875081888a', 5, 1765, 4, 'model', 'bea', 'globex', NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, 0.005355, 'scripted', NULL, NULL, NULL, NULL, NULL, '4a7dad9f-93f5-42cf-8316-5205bd9e3a2f');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.513+00', '06c0c74b-729c-441a-bb1e-f81bdc6e0858', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '0e8a69ba-ee70-4b2d-9bee-e9d2bcecb845', 3, 1788, 4, 'model', 'bea', 'globex', NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 1765, NULL, 0.005424, 'scripted', NULL, NULL, NULL, NULL, NULL, '516fe934-628c-4c55-a30d-69950819967e');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.554+00', '35c1e0af-2a36-4ad1-89d6-100efa6fe531', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '02c0db60-9820-4fc6-ae16-c891a78aa852', 5, 1788, 4, 'model', 'bea', 'globex', NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 1777, NULL, 0.005424, 'scripted', NULL, NULL, NULL, NULL, NULL, '71967b1b-ff53-4510-bdbf-b44ad3e0ff27');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.612+00', 'd7da106a-58e1-4fb4-b0be-f99974aceb16', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '6c714ea5-6367-48ae-980f-e3aa596bd682', 3, 699, 7, 'model', 'bea', 'globex', NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, 0.002202, 'scripted', NULL, NULL, NULL, NULL, NULL, '81b045c5-fdca-4c2c-aaf4-3ea6ab931001');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.622+00', 'c496cbc2-5888-4d46-a25b-886b3712a10a', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '6c714ea5-6367-48ae-980f-e3aa596bd682', 8, NULL, NULL, 'call', 'bea', 'globex', NULL, 'analyst', 'chat', 'shop', '/mcp/shop/log', 'ask', 'connector/shop ask[1]', 'approval_required', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '7689523c-7d6c-8ba0-09e7-112e50f4fa63', '81b045c5-fdca-4c2c-aaf4-3ea6ab931001');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.817+00', '9b138ef7-a9bf-4e5c-bcc6-5adec726efe0', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', NULL, NULL, NULL, NULL, 'admin', 'ben@example.com', NULL, 'client.allow', NULL, NULL, NULL, 'Editor (localhost)', NULL, NULL, 'ok', NULL, '{"clientId":"72a89f83-a467-4d3f-9566-764f7c3eb3bf","server":"team"}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.836+00', '809c9840-1bde-4fbf-8293-0fc0029b56d1', NULL, 'f8146612-1b35-4669-88d1-6598c710f336', NULL, NULL, NULL, NULL, 'admin', 'admin@example.com', NULL, 'token.create', NULL, NULL, NULL, 'Directory', NULL, NULL, 'ok', NULL, '{"kind":"service","scopes":["scim"],"expiresAt":null}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.852+00', 'f1a0c55c-92d4-46fa-8894-a785d28b2c83', NULL, NULL, NULL, NULL, NULL, NULL, 'admin', 'token Directory', NULL, 'person.provision', NULL, NULL, NULL, 'cy@example.com', NULL, NULL, 'ok', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.695+00', 'e28fc875-4fa5-4056-8627-f96f8ac0f44b', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '6c714ea5-6367-48ae-980f-e3aa596bd682', 21, NULL, NULL, 'call', 'bea', 'globex', NULL, 'analyst', 'chat', 'shop', '/mcp/shop/log', 'ask', 'connector/shop ask[1]', 'ok', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'bea', NULL, '7689523c-7d6c-8ba0-09e7-112e50f4fa63', '7755c6bd-83ea-49c6-9757-6d11c0407971');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.704+00', 'f61f10c9-cb60-48f9-8913-019c0f62b669', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '6c714ea5-6367-48ae-980f-e3aa596bd682', 4, 774, 12, 'model', 'bea', 'globex', NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, 0.002502, 'scripted', NULL, NULL, NULL, NULL, NULL, '7755c6bd-83ea-49c6-9757-6d11c0407971');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.753+00', '806d880d-b6bc-4c18-b3d4-2aa3f3340db6', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'c7c07f8f-8300-449a-9a68-04daefeb2e8f', 3, 604, 8, 'model', 'ben@example.com', NULL, NULL, 'analyst', 'chat', NULL, 'default', NULL, NULL, 'ok', NULL, NULL, 0, NULL, 0.001932, 'scripted', NULL, NULL, NULL, NULL, NULL, 'ff0be223-3f7e-490b-bca7-e0c8856e2c8c');
INSERT INTO public.audit_records_2027_01_04_rest VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', '2027-01-04 22:16:47.763+00', '0fec33fe-ab7c-40b1-938c-3e47d0d5755d', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'c7c07f8f-8300-449a-9a68-04daefeb2e8f', 10, NULL, NULL, 'call', 'ben@example.com', NULL, NULL, 'analyst', 'chat', 'shop', '/mcp/shop/refund', 'ask', 'connector/shop ask[0]', 'approval_required', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '8d5b01a4-5955-8569-ad29-73c33b0b7be0', 'ff0be223-3f7e-490b-bca7-e0c8856e2c8c');
INSERT INTO public.cards VALUES ('547f3ecd-4ca0-49d6-9a28-9a2e67953b08', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '6c714ea5-6367-48ae-980f-e3aa596bd682', 'xSGmTWPRoYz68PKMZ-4NsTp6ok8hxu2r', 'approval', 'shop', NULL, 'accepted', NULL, true, true, '2027-01-04 22:16:47.642133+00', '2027-01-04 22:31:47.621089+00', '\x0197f6f002cc4fc7783b3893f383f31ff073aaf8dca9a8ad0e3c9538127f0cdc3a9bea89bd637154ee8909c11186e116522b8a222e508a6a197463d7783ed41b8af92c5a2d28a8735642b494040f9b2f2b7cadb9bb212dc93e032c23f41cd22e3ba023bafc4e3b07af0eb4690eafe23955a8e795bafa0ccf759e704655440fca43721b72b77e1e7fadda3f7132f809dd1a4b910705c3013128eb232df73752d7b976282ad5f0d6fce850ad393d2fb6e05863cc1054503dd5e9c9a45501310f6afb03c1d4dbfb031e47211e5971443e1f342bef1657352838b60662b8f6e7bb280a3f7a7173aee6b506b8399e9206046e3a866f46ea7ee602d6a694a4fc8ed0a6872398f129308e095c8f6dd34f2487b2211894f39d7ae4ca6b1c8c9c7b0697e01d1c', NULL, NULL, NULL, false);
INSERT INTO public.cards VALUES ('920e775f-22e0-403f-b923-49f2b7d94d9d', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'c7c07f8f-8300-449a-9a68-04daefeb2e8f', 'Wgdu7cmOlLcHTuFGms1YCBx79L-AGfLf', 'approval', 'shop', NULL, 'pending', NULL, false, false, NULL, '2027-01-11 22:16:47.756209+00', '\x0197f6f00273f03223db61fe04f6f698e721e90cdb1bc5fc4a070df66801a1e05d85d06447ebde9fb0f6432c240c90dd6ebc156b33677340f5d806eba16aad23e0b3bb9a3bc584fbc527491f0be3124831ec2a8f9d4cb523189a2023845035753129dd34e27e4acd743bf0218f2b2cefffae61d5f00f9ee1b1a9c69601309e0fc2bc73a766754f0ae85efb53a8a7407bf64d046d16b76489bcf3962131e364d77d870e984dd5db3a93a80e73f3df18900c9ab49db09fde32e127125009d99450d91bc3e221ba7269831a52680f8f0bb16f2e0c8715e84d79070647d92bf52f0e9b3a35', NULL, NULL, '{BFDz4ZyV4-QmvuJXGuM_o8}', false);
INSERT INTO public.change_counter VALUES (true, 17);
INSERT INTO public.changes VALUES (1, '{"type": "keys"}', '2027-01-04 22:16:45.396229+00');
INSERT INTO public.changes VALUES (2, '{"type": "project", "orgId": "0d4ba035-f86e-4624-9db3-1313eeeae3c4", "projectId": "cd25df86-8aa8-4030-9283-37f7819a1325"}', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.changes VALUES (3, '{"type": "user", "orgId": "0d4ba035-f86e-4624-9db3-1313eeeae3c4", "userId": "4075073c-12ba-4c7d-889a-c8a271a7150f"}', '2027-01-04 22:16:46.386087+00');
INSERT INTO public.changes VALUES (4, '{"type": "user", "orgId": "0d4ba035-f86e-4624-9db3-1313eeeae3c4", "userId": "4075073c-12ba-4c7d-889a-c8a271a7150f"}', '2027-01-04 22:16:46.548402+00');
INSERT INTO public.changes VALUES (5, '{"type": "user", "orgId": "0d4ba035-f86e-4624-9db3-1313eeeae3c4", "userId": "4075073c-12ba-4c7d-889a-c8a271a7150f"}', '2027-01-04 22:16:46.604388+00');
INSERT INTO public.changes VALUES (6, '{"type": "project", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "projectId": "45a1fa4e-9294-4aca-8198-d947349d979b"}', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.changes VALUES (7, '{"type": "project", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "projectId": "45a1fa4e-9294-4aca-8198-d947349d979b"}', '2027-01-04 22:16:47.059163+00');
INSERT INTO public.changes VALUES (8, '{"type": "project", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "projectId": "45a1fa4e-9294-4aca-8198-d947349d979b"}', '2027-01-04 22:16:47.069923+00');
INSERT INTO public.changes VALUES (9, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.170984+00');
INSERT INTO public.changes VALUES (10, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.244776+00');
INSERT INTO public.changes VALUES (11, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.308933+00');
INSERT INTO public.changes VALUES (12, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.312788+00');
INSERT INTO public.changes VALUES (13, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.348555+00');
INSERT INTO public.changes VALUES (14, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "5a4778e9-5cfa-46b9-990f-d92faaae4f65"}', '2027-01-04 22:16:47.373793+00');
INSERT INTO public.changes VALUES (15, '{"type": "card", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "cardId": "547f3ecd-4ca0-49d6-9a28-9a2e67953b08"}', '2027-01-04 22:16:47.642133+00');
INSERT INTO public.changes VALUES (16, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "bd770bed-555f-4f5e-9e9c-4ba368194242"}', '2027-01-04 22:16:47.812261+00');
INSERT INTO public.changes VALUES (17, '{"type": "user", "orgId": "1a2c8059-b506-4d76-8627-fb85edd198eb", "userId": "3b02f5c0-8ac3-41c6-a2dd-17a98d215a0e"}', '2027-01-04 22:16:47.841439+00');
INSERT INTO public.client_authorizations VALUES ('cbeaacec-e581-4fd6-b561-3c8373305db5', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'team', '72a89f83-a467-4d3f-9566-764f7c3eb3bf', 'Editor', 'localhost', 'http://127.0.0.1:33418/callback', 'IAKSOmUjl_RTX93-GE_udh8iiedZ0jDErfYKC0lG0sU', 'zgfZr86NH9FC5xljlsEGKZkq0glgiyqn_2nrp4L7844', 'OLrPnuJyCv1MgHLbk5U-GJySIn4iNHqmFihebSorLOk', 'au5zk2mWBeaYPIKkXNpBpSgkg4Yp-4p_pQhOc0AGafU', 1, '{"2027-01-04 22:16:47.823054+00"}', '2027-02-03 22:16:47.823054+00', '2027-01-04 22:16:47.823054+00', '2027-01-04 22:16:47.812+00');
INSERT INTO public.client_registrations VALUES ('72a89f83-a467-4d3f-9566-764f7c3eb3bf', 'Editor', '{http://127.0.0.1:33418/callback}', NULL, '2027-01-04 22:16:47.815+00', '2027-01-04 22:16:47.779375+00');
INSERT INTO public.consents VALUES ('edbe6b77-f973-4235-ae72-154db6fd0f5f', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '201dd366-3eb9-43e9-a200-b5f7cfc65631', '4075073c-12ba-4c7d-889a-c8a271a7150f', '4075073c-12ba-4c7d-889a-c8a271a7150f', '{"sub":"4075073c-12ba-4c7d-889a-c8a271a7150f","org":"0d4ba035-f86e-4624-9db3-1313eeeae3c4","project":"cd25df86-8aa8-4030-9283-37f7819a1325","scopes":["chat","invoke","mcp"],"attributes":{},"credential":{"id":"3b369de3-2d06-4182-af16-dcc84d6c505c"}}', false, 'connected', NULL, NULL, 'i8TOhF3fiZRnDTCA0ghuw-iyJMTSafR65NFAlW-Zw6Y', 'snm68QURosiLXYdddGnlA7UTYv5xWAXlVw82Rp8gpzQ', '689f0268-0238-4cd3-9822-b560adcbc695', NULL, '{}', '2027-01-04 22:31:46.224+00', false, NULL, NULL, NULL);
INSERT INTO public.consents VALUES ('a57c0d6a-b2cb-49ef-9cc1-8296fe971351', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '079e6634-63f7-4cb9-ba5e-64734679ab45', '{"sub":"5a4778e9-5cfa-46b9-990f-d92faaae4f65","org":"1a2c8059-b506-4d76-8627-fb85edd198eb","project":"45a1fa4e-9294-4aca-8198-d947349d979b","scopes":["chat","invoke","mcp"],"attributes":{},"credential":{"id":"599782dd-7ae3-4170-b818-0c5f2fa4ec6f"}}', false, 'connected', NULL, NULL, 'FrIn9J6lZcg7fgJlfEEBh1NQGExGr619bccy1qOSs2Q', 'JA4oAp2CHJaYuozO_oicNc6885kLZh2Df7tCQX6Gnfo', '108d3bdc-5098-41c9-beaa-20c5fbc7637f', NULL, '{}', '2027-01-04 22:31:47.214+00', false, NULL, NULL, NULL);
INSERT INTO public.consents VALUES ('aa885148-f6de-4045-b783-0a42233e519e', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '{"sub":"5a4778e9-5cfa-46b9-990f-d92faaae4f65","org":"1a2c8059-b506-4d76-8627-fb85edd198eb","project":"45a1fa4e-9294-4aca-8198-d947349d979b","scopes":["chat","invoke","mcp"],"attributes":{},"credential":{"id":"599782dd-7ae3-4170-b818-0c5f2fa4ec6f"}}', false, 'connected', NULL, NULL, '6Qjq3V_KWL5gcAaF93ufm6FDBIUhsPEzKZzqiERyIVg', 'VmTqVy3Z2TqlvpI3LjqLYXx1L9EgUJfUHrne-NaVwRY', '108d3bdc-5098-41c9-beaa-20c5fbc7637f', NULL, '{}', '2027-01-04 22:31:47.126+00', false, NULL, NULL, NULL);
INSERT INTO public.content_keys VALUES ('97f6f002');
INSERT INTO public.conversations VALUES ('bfe020d5-a325-4f62-9e22-a3680321e723', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', 'stored', NULL, 'analyst', 1, '2027-01-04 22:16:46.701+00', '\x0197f6f0024ca79d04791fe945fb2d3ca28cc054cc9f7897de8e1c7a4f7609bba0a24901911dd79ba40352b14aa4', false, NULL, NULL, 0, 0);
INSERT INTO public.conversations VALUES ('569c03e1-2d4d-4abe-8861-a9758e146638', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', 'files', NULL, 'analyst', 3, '2027-01-04 22:16:47.534+00', '\x0197f6f00237951db6bde65496237d9ccc403cca4adbeb0faa606ce55e4ef2c91a239a14460fe8e87939bdfbb91ef27ce5c832d48a88bbad', true, '{-122023999849881,92873626218081,117968038618489}', '{-122023999849881,-119172066923908,-113748400684659,-98586480668155,-82575285489749,53508188047911,92873626218081,103526058075393,117968038618489,120123183642289}', 3, 1);
INSERT INTO public.conversations VALUES ('b5e88e1c-dbbb-43d5-beda-a9bb0860ef4d', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', 'LsRUPPjXzkgYVyxf', NULL, 'analyst', 1, '2027-01-04 22:16:47.603+00', '\x0197f6f0025eb9bcd0d51a301f58f7dfe33089f504d32b97d4ff9a6d7db86e8389b62578357ee660521ccf', false, NULL, NULL, 0, 0);
INSERT INTO public.conversations VALUES ('bd2617ec-653f-4c00-9d31-10859b805333', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', '846wJvuq8yPpUyei', NULL, 'analyst', 1, '2027-01-04 22:16:47.744+00', '\x0197f6f0028316f1d07169ff1f558f46be08477a8a2515cf9aa7ac914328dd4cc2b8f99eaa9f7a51e4ba850c99a7', false, NULL, NULL, 0, 0);
INSERT INTO public.database_mark VALUES (true, '7727069263133923222 1 79321 79996', '2027-01-04 21:35:10.620731+00', '2027-01-04 22:16:45.091046+00', NULL);
INSERT INTO public.digest_keys VALUES ('5a4778e9-5cfa-46b9-990f-d92faaae4f65', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'gw1.97f6f002.rT-UosdD98j_E15Bio0IP70efv-4NGkc2LbfkdXk6mkl-QntCBVMf-_3ivndBxZB_RX4rQLdUevSiShS3v3t8c7J42y51cc');
INSERT INTO public.digest_keys VALUES ('bd770bed-555f-4f5e-9e9c-4ba368194242', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'gw1.97f6f002.HEZPaQJZhM7DdoikcgwSqAV5qgZpzZAf0Y617XwZ9rzlig42ZDRWuyYPriaylVACmrnD048VQmdAVpt9kIVipsXxMrXRgUQ');
INSERT INTO public.documents VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'sha256:e56522ba0169de604034fe9b6673582def65ae5128d679e92a14a4a01c00f2fa', '1a2c8059-b506-4d76-8627-fb85edd198eb', '\x1f8b0800000000000003ab56ca2f48cd4b2cc854b25232d633d03356d251cacc4bcb57b2aa562ac92cc949058a0767e4170085cb528b8a33f3f38002e64ab53a4a05892519c52065fac9f9a5792520567a2a98029a5894580254ea9902540c91ad0502005543835f6c000000', '2027-01-04 22:16:46.936611+00');
INSERT INTO public.grants VALUES ('5db8b1e4-720c-45d5-aa06-d844d86cb75f', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '201dd366-3eb9-43e9-a200-b5f7cfc65631', '4075073c-12ba-4c7d-889a-c8a271a7150f', '4075073c-12ba-4c7d-889a-c8a271a7150f', '689f0268-0238-4cd3-9822-b560adcbc695', 0, 'connected', 'gw1.97f6f002.jCMdZwmlkNKU7jHkoFuS8ClRHk0UcGBET9xTBMS_WupFG9qj_x9vKVw5zP-EJZAzCpvoFvCZsOLn0GgKCgV0Rr2LJ--VorrgrB3G7s854gT-yUvNd8A5Ckt2rJJpqMCfslwGzEWWewrSfDSCr9Gtms9miVRvJjOFNASg_Z7b51bNHLlRGj8', true, NULL, '{}', '{}', '{}', '2027-01-04 22:57:13.55+00', '2027-01-04 23:16:16.402+00', '2027-01-04 22:57:13.55+00', 0, NULL, NULL, '4075073c-12ba-4c7d-889a-c8a271a7150f', '2027-01-04 22:16:46.386087+00', '2027-01-04 22:16:46.386087+00', NULL, NULL, NULL, NULL);
INSERT INTO public.grants VALUES ('8d860278-15a5-4861-8952-08fffae3a08a', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '108d3bdc-5098-41c9-beaa-20c5fbc7637f', 0, 'connected', 'gw1.97f6f002.EUtG-fWah0FPMDj-B_aBi0Ow9bPkXQRbTsNR7TyvH6PK7M783w514UkMME6m6b335kdX32i5Zq0zZJWjfJkvEM6hh50NZ8PjduMWKHXrtXchwHrQgNt3kjMiUEGofF5m2PpIwAzRVRcDE7NF-7_rUcCUEv1B5mkBZdk2qOzYnJeZMbSboqI', true, NULL, '{}', '{}', '{}', '2027-01-04 23:00:18.682+00', '2027-01-04 23:16:17.178+00', '2027-01-04 23:00:18.682+00', 0, NULL, NULL, '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '2027-01-04 22:16:47.170984+00', '2027-01-04 22:16:47.170984+00', NULL, 'work', NULL, NULL);
INSERT INTO public.grants VALUES ('99e1f167-b50d-491a-90a2-16aeb5e205de', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '079e6634-63f7-4cb9-ba5e-64734679ab45', '108d3bdc-5098-41c9-beaa-20c5fbc7637f', 0, 'connected', 'gw1.97f6f002.kv2KuAj2ZtNBVwWZuoZ3FHgqjEH-Kz0mWc42pQopZd4SPRVfGblzFz_BW4_Mp--Tx74Ywy5LJVTstj33VOBHi-T13JTKIPn9F6RojRTDCvIi90sNOwl4_sF2nqU5Hj7h1wpvCXF_oJD4pV4o1crGqHc8ao-lscWD-vZSBBIXdRGYkSc8GpU', true, NULL, '{}', '{}', '{}', '2027-01-04 22:56:17.933+00', '2027-01-04 23:16:17.248+00', '2027-01-04 22:56:17.933+00', 0, NULL, NULL, '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '2027-01-04 22:16:47.244776+00', '2027-01-04 22:16:47.244776+00', NULL, 'home', NULL, NULL);
INSERT INTO public.listing_contents VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', 'z6KUGRz6Ix84A2NakyPnj4k-FhA', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '{PXX4yM7sIQR9nvvxDo8zBWQuh_T,sPWfZdQ3WR9R6Q7MHKTHA9O6oh_}', '{"protocolVersion":"2026-07-28","server":{"name":"modern-test-server","version":"1.0.0"},"announcesChanges":true,"notes":[],"handshake":{"modern":"2026-07-28"}}', NULL, false);
INSERT INTO public.listing_contents VALUES ('17f37992-6f23-428d-9d1e-4596423d7ba1', '-VVYSXiZfehiS1nCiWNlUXYfZl8', '1a2c8059-b506-4d76-8627-fb85edd198eb', '{lXBWBnEHSLIJ3t1oa_EwyfRt7md}', '{"protocolVersion":"OpenAPI 3.0","server":{"name":"Shop","version":"7"},"announcesChanges":false,"notes":[],"handshake":{}}', NULL, false);
INSERT INTO public.listing_contents VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', 'CIHhOcr7wZ7xZyNZBiCXqKOrYbr', '1a2c8059-b506-4d76-8627-fb85edd198eb', '{m-MkMQuuY51gJbDdukk73dZj_q5,hOHNds0UrUBTo5d626rAq_HOUEK}', '{"protocolVersion":"2026-07-28","server":{"name":"modern-test-server","version":"1.0.0"},"announcesChanges":true,"notes":[],"handshake":{"modern":"2026-07-28"}}', NULL, false);
INSERT INTO public.listing_contents VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', 'z6KUGRz6Ix84A2NakyPnj4k-FhA', '1a2c8059-b506-4d76-8627-fb85edd198eb', '{PXX4yM7sIQR9nvvxDo8zBWQuh_T,sPWfZdQ3WR9R6Q7MHKTHA9O6oh_}', '{"protocolVersion":"2026-07-28","server":{"name":"modern-test-server","version":"1.0.0"},"announcesChanges":true,"notes":[],"handshake":{"modern":"2026-07-28"}}', NULL, false);
INSERT INTO public.listings VALUES ('74e83ab6-0486-4d40-9e60-f4352adfe888', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '201dd366-3eb9-43e9-a200-b5f7cfc65631', '4075073c-12ba-4c7d-889a-c8a271a7150f', '4075073c-12ba-4c7d-889a-c8a271a7150f', '2027-01-04T22:16:46.386Z', 0, 'z6KUGRz6Ix84A2NakyPnj4k-FhA', true, NULL, 0, '2027-01-04 22:16:46.548402+00', '2027-01-04 22:16:46.456851+00', '2027-01-04 23:16:46.548402+00', false, NULL, '4075073c-12ba-4c7d-889a-c8a271a7150f');
INSERT INTO public.listings VALUES ('be714fdd-0aa2-4129-b059-29561c27d7d1', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '17f37992-6f23-428d-9d1e-4596423d7ba1', NULL, '', NULL, 0, '-VVYSXiZfehiS1nCiWNlUXYfZl8', true, NULL, 0, '2027-01-04 22:16:47.059163+00', '2027-01-04 22:16:47.031829+00', '2027-01-04 23:16:47.059163+00', false, NULL, NULL);
INSERT INTO public.listings VALUES ('7d341fd2-4345-4d6b-af06-0b3f947fd442', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'f23de63c-5890-4b6d-bd41-09cffa4bda25', NULL, '', NULL, 0, 'CIHhOcr7wZ7xZyNZBiCXqKOrYbr', true, NULL, 0, '2027-01-04 22:16:47.069923+00', '2027-01-04 22:16:47.03205+00', '2027-01-04 23:16:47.069923+00', false, NULL, NULL);
INSERT INTO public.listings VALUES ('6df2029d-4f35-40d0-a115-dfbed08e1e73', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '2027-01-04T22:16:47.170Z', 0, 'z6KUGRz6Ix84A2NakyPnj4k-FhA', true, NULL, 0, '2027-01-04 22:16:47.308933+00', '2027-01-04 22:16:47.281085+00', '2027-01-04 23:16:47.308933+00', false, NULL, '5a4778e9-5cfa-46b9-990f-d92faaae4f65');
INSERT INTO public.listings VALUES ('d9305868-c260-46f3-b327-79b17b303974', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '079e6634-63f7-4cb9-ba5e-64734679ab45', '2027-01-04T22:16:47.244Z', 0, 'z6KUGRz6Ix84A2NakyPnj4k-FhA', true, NULL, 0, '2027-01-04 22:16:47.312788+00', '2027-01-04 22:16:47.281396+00', '2027-01-04 23:16:47.312788+00', false, NULL, '079e6634-63f7-4cb9-ba5e-64734679ab45');
INSERT INTO public.memories VALUES ('22f8809a-b930-44f7-b267-e5844c11745a', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', NULL, '2027-01-04 22:16:46.604388+00', '\x0197f6f002d8f7288027b2414cb34e6f0bac83f146ac7c3e5727a5e8cfb9e3eb30a1d3db832956ea9342f64f9b9df869ab441e480dcf');
INSERT INTO public.migrations VALUES (1, 1798848000000, 'Initial1798848000000');
INSERT INTO public.migrations VALUES (2, 1798912620063, 'ServerInstructions1798912620063');
INSERT INTO public.migrations VALUES (3, 1798912838384, 'ModelSpending1798912838384');
INSERT INTO public.migrations VALUES (4, 1798913119484, 'SessionId1798913119484');
INSERT INTO public.migrations VALUES (5, 1798913362387, 'SealedContent1798913362387');
INSERT INTO public.migrations VALUES (6, 1798913761038, 'ContentKeysAndRestores1798913761038');
INSERT INTO public.migrations VALUES (7, 1798914934109, 'RunTakeovers1798914934109');
INSERT INTO public.migrations VALUES (8, 1798915104131, 'WholeResults1798915104131');
INSERT INTO public.migrations VALUES (9, 1799081360320, 'Accounts1799081360320');
INSERT INTO public.migrations VALUES (10, 1799082141451, 'Allowances1799082141451');
INSERT INTO public.migrations VALUES (11, 1799084739030, 'TurnVersions1799084739030');
INSERT INTO public.migrations VALUES (12, 1799084977555, 'AddAttachments1799084977555');
INSERT INTO public.migrations VALUES (13, 1799085669916, 'ConversationSearch1799085669916');
INSERT INTO public.migrations VALUES (14, 1799091762117, 'SeveralAccounts1799091762117');
INSERT INTO public.migrations VALUES (15, 1799091976680, 'Links1799091976680');
INSERT INTO public.migrations VALUES (16, 1799092164349, 'Approvers1799092164349');
INSERT INTO public.migrations VALUES (17, 1799092236766, 'SetAuditAside1799092236766');
INSERT INTO public.migrations VALUES (18, 1799092236767, 'McpClients1799092236767');
INSERT INTO public.migrations VALUES (19, 1799092413160, 'Spend1799092413160');
INSERT INTO public.migrations VALUES (20, 1799092413161, 'EarlierSpend1799092413161');
INSERT INTO public.migrations VALUES (21, 1799092787182, 'ApprovedBy1799092787182');
INSERT INTO public.migrations VALUES (22, 1799093016588, 'AddDocuments1799093016588');
INSERT INTO public.migrations VALUES (23, 1799093113432, 'HiddenTools1799093113432');
INSERT INTO public.migrations VALUES (24, 1799093185503, 'AuditArguments1799093185503');
INSERT INTO public.migrations VALUES (25, 1799093670448, 'Scim1799093670448');
INSERT INTO public.migrations VALUES (26, 1799094069424, 'ListingGeneration1799094069424');
INSERT INTO public.migrations VALUES (27, 1799094182585, 'Webhooks1799094182585');
INSERT INTO public.migrations VALUES (28, 1799094535865, 'AddSignInAndMail1799094535865');
INSERT INTO public.migrations VALUES (29, 1799094750945, 'PartitionAudit1799094750945');
INSERT INTO public.migrations VALUES (30, 1799094835907, 'AuditNames1799094835907');
INSERT INTO public.migrations VALUES (31, 1799094835908, 'QuickAuditBatches1799094835908');
INSERT INTO public.organisations VALUES ('0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'org-39b82620ca35', 'org-39b82620ca35', NULL, '2027-01-04 22:16:45.710177+00', NULL);
INSERT INTO public.organisations VALUES ('1a2c8059-b506-4d76-8627-fb85edd198eb', 'org-f8de3b9e27d5', 'org-f8de3b9e27d5', NULL, '2027-01-04 22:16:46.859413+00', NULL);
INSERT INTO public.projects VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'main', NULL, '2027-01-04 22:16:45.710177+00');
INSERT INTO public.projects VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'main', NULL, '2027-01-04 22:16:46.859413+00');
INSERT INTO public.registrations VALUES ('689f0268-0238-4cd3-9822-b560adcbc695', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '201dd366-3eb9-43e9-a200-b5f7cfc65631', 'current', 'oauth', 'oV_E-Tc5_pWHBycZ1-u-jskQQKH0N2n7iFjP0xdWTAo', '{"issuer":"http://127.0.0.1:42529","authorizationEndpoint":"http://127.0.0.1:42529/authorize","tokenEndpoint":"http://127.0.0.1:17491/token","registrationEndpoint":"http://127.0.0.1:42529/register","revocationEndpoint":"http://127.0.0.1:42529/revoke","authMethods":[],"pkceMethods":["S256"],"sendsIssuer":false,"acceptsMetadataDocuments":false,"offersOfflineAccess":false,"isOpenId":false,"resource":"http://127.0.0.1:17490/mcp","scopes":[]}', 'dynamic', '4c036602-5ea3-4f40-9eae-f9f3c138d6b1', 'http://127.0.0.1:33293/connectors/oauth/callback', false, NULL, NULL, 'none', NULL, '2027-01-04 22:16:46.312078+00');
INSERT INTO public.registrations VALUES ('108d3bdc-5098-41c9-beaa-20c5fbc7637f', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', 'current', 'oauth', 'oV_E-Tc5_pWHBycZ1-u-jskQQKH0N2n7iFjP0xdWTAo', '{"issuer":"http://127.0.0.1:42529","authorizationEndpoint":"http://127.0.0.1:42529/authorize","tokenEndpoint":"http://127.0.0.1:17491/token","registrationEndpoint":"http://127.0.0.1:42529/register","revocationEndpoint":"http://127.0.0.1:42529/revoke","authMethods":[],"pkceMethods":["S256"],"sendsIssuer":false,"acceptsMetadataDocuments":false,"offersOfflineAccess":false,"isOpenId":false,"resource":"http://127.0.0.1:17490/mcp","scopes":[]}', 'dynamic', '26095207-9f3d-4bb5-b1d6-c839a5777c61', 'http://127.0.0.1:33293/connectors/oauth/callback', false, NULL, NULL, 'none', NULL, '2027-01-04 22:16:47.143708+00');
INSERT INTO public.resources VALUES ('1f7faa9b-2e64-4c8a-9530-2a7c687e2493', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'project', 'gangway', 1, 'embed_origins: ["https://host.example"]', NULL, '{"env":{},"mockUsers":[],"embedOrigins":["https://host.example"],"suggestedPrompts":[],"generatedTitles":true,"auditArguments":"writes","budgets":[]}', NULL, '69vSZT813pcZfJY-AOeazOcextMdfDJ6BEOF7fkhDTs', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.resources VALUES ('62020f79-d4a7-4764-af32-d6e86098f6b5', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'model', 'default', 1, 'type: model
provider: openai_compatible
model: scripted
base_url: http://127.0.0.1:17492/v1
api_key: ''{{ sealed "api_key" }}''', NULL, '{"provider":"openai_compatible","model":"scripted","baseUrl":"http://127.0.0.1:17492/v1","apiKey":"{{ sealed \"api_key\" }}","headers":{}}', 'gw1.97f6f002.XyPsm6ePh6Rb0rdAilZkkln5K15dIiws-8kHet1Q1Q_sTl1ZEBKZRGMb5BjWYJ7mydTrb4kuZDRDPd3plVFzuy__bzDFezrgDMDte2Hskdd9MHUtPIQQFJyEEAZoxhdMxT4NakBHA8o9bh8', 'QFHOLz-F_U5CBvm6y4ur5xH68PpVOWMptU1DX-bdHi4', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.resources VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'connector', 'desk', 1, 'type: connector
driver: mcp
url: http://127.0.0.1:17490/mcp
auth: oauth
headers:
  X-Region: "{{ .env.REGION }}"
security:
  access: true
  exclude:
    - if: true
      names: [write]', NULL, '{"perUser":true,"driver":"mcp","displayName":"desk","url":"http://127.0.0.1:17490/mcp","auth":"oauth","headers":{"X-Region":"{{ .env.REGION }}"},"oauth":{"authorizationParams":{},"registration":"auto"},"enabled":true,"exposed":"allow","reviewChanges":false,"refreshIntervalMs":3600000,"liveUpdates":false,"connectTimeoutMs":10000,"maxResultBytes":131072,"categories":{},"security":{"access":"true","include":[],"exclude":[{"if":"true","names":["write"]}],"ask":[],"askDestructive":true}}', NULL, 'SfC2l6119Rn0hS_7RnsLuvhJNuEEX81MvrTmPgzDT1Q', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.resources VALUES ('f623f9c3-007b-4c74-9222-a80a0c4a8561', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'project', 'gangway', 1, '{"embed_origins":["https://host.example"],"budgets":[{"per":"customer","period":"month","cost":1000}]}', NULL, '{"env":{},"mockUsers":[],"embedOrigins":["https://host.example"],"suggestedPrompts":[],"generatedTitles":true,"auditArguments":"writes","budgets":[{"per":"customer","period":"month","cost":1000}]}', NULL, 'nowGTwyiGxZtlkuZ-OdDAeuyqxeBX1dqusBu6kSANGA', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.resources VALUES ('c409afc4-b0ac-40de-b041-fc96a9707932', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'model', 'default', 1, '{ provider: openai_compatible, model: scripted, base_url: "http://127.0.0.1:17496/v1", prices: { input: 3, output: 15 } }', NULL, '{"provider":"openai_compatible","model":"scripted","baseUrl":"http://127.0.0.1:17496/v1","headers":{},"prices":{"input":3,"output":15}}', NULL, '3FgyTojgzAHLeraHlbgs-ZOlCp3vFgG_-glWjyJKCyM', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.resources VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'desk', 1, '{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17490/mcp","auth":"oauth"}', NULL, '{"perUser":true,"driver":"mcp","displayName":"desk","url":"http://127.0.0.1:17490/mcp","auth":"oauth","headers":{},"oauth":{"authorizationParams":{},"registration":"auto"},"enabled":true,"exposed":"allow","reviewChanges":false,"refreshIntervalMs":3600000,"liveUpdates":false,"connectTimeoutMs":10000,"maxResultBytes":131072,"categories":{}}', NULL, 'oOVJX0jowUUq4azNNNG-ISTRHXA5x8c64VSo7eaazGA', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.resources VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'shop', 1, '{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17495/mcp","security":{"access":true,"ask":[{"names":["refund"],"approvers":"{{ .user.admin }}","expires":"7d"},{"names":["log"],"if":true}]}}', NULL, '{"perUser":false,"driver":"mcp","displayName":"shop","url":"http://127.0.0.1:17495/mcp","auth":"none","headers":{},"oauth":{"authorizationParams":{},"registration":"auto"},"enabled":true,"exposed":"allow","reviewChanges":false,"refreshIntervalMs":3600000,"liveUpdates":false,"connectTimeoutMs":10000,"maxResultBytes":131072,"categories":{},"security":{"access":"true","include":[],"exclude":[],"ask":[{"if":"true","names":["refund"],"approvers":"{{ .user.admin }}","expires":"7d","expiresMs":604800000},{"if":"true","names":["log"]}],"askDestructive":true}}', NULL, 'AvW5ZagnEmP6hCtaaF7KVyNdxo_cZQNXPt2WBYju03g', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.resources VALUES ('17f37992-6f23-428d-9d1e-4596423d7ba1', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'stock', 1, '{"type":"connector","driver":"openapi","url":"http://127.0.0.1:17498","openapi":"openapi/stock.json"}', 'sha256:e56522ba0169de604034fe9b6673582def65ae5128d679e92a14a4a01c00f2fa', '{"perUser":false,"openapiDigest":"sha256:e56522ba0169de604034fe9b6673582def65ae5128d679e92a14a4a01c00f2fa","driver":"openapi","displayName":"stock","url":"http://127.0.0.1:17498","openapi":"openapi/stock.json","auth":"none","headers":{},"oauth":{"authorizationParams":{},"registration":"auto"},"enabled":true,"exposed":"allow","reviewChanges":false,"refreshIntervalMs":3600000,"liveUpdates":false,"connectTimeoutMs":10000,"maxResultBytes":131072,"categories":{}}', NULL, 'oAg_tFKXBJt2sVN7Q21v1EPq0y3XDIRbwp6I1tlMseo', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.resources VALUES ('d3e49603-85ef-4b32-b156-180fd8ed8442', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'mcp_server', 'team', 1, '{"type":"mcp_server","tools":["/mcp/shop/*"]}', NULL, '{"displayName":"team","tools":["/mcp/shop/*"],"toolLoading":"auto","resources":[],"prompts":[],"roots":[]}', NULL, 'TZHU76DtyxXrl6yMiA9BdkDYLQyilgJA6G8qAuUHOgI', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('2afd3bff-9ed9-4f1e-9ca0-898e32bcb74b', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'project', 'gangway', 1, 'embed_origins: ["https://host.example"]', NULL, '--- a/gangway.yaml
+++ b/gangway.yaml
@@ -0,0 +1,1 @@
+embed_origins: ["https://host.example"]
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.revisions VALUES ('c6f273de-8b6f-4435-94d6-e49082db4ff1', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'model', 'default', 1, 'type: model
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
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.revisions VALUES ('027364f8-272d-4118-8ebc-1aed42affba6', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'connector', 'desk', 1, 'type: connector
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
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.revisions VALUES ('8fdbef26-c6b9-420e-a05d-cf4dbd8a94a6', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'project', 'gangway', 1, '{"embed_origins":["https://host.example"],"budgets":[{"per":"customer","period":"month","cost":1000}]}', NULL, '--- a/gangway.yaml
+++ b/gangway.yaml
@@ -0,0 +1,1 @@
+{"embed_origins":["https://host.example"],"budgets":[{"per":"customer","period":"month","cost":1000}]}
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('052e1624-c812-465e-827d-7d673dca6532', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'model', 'default', 1, '{ provider: openai_compatible, model: scripted, base_url: "http://127.0.0.1:17496/v1", prices: { input: 3, output: 15 } }', NULL, '--- a/models/default.yaml
+++ b/models/default.yaml
@@ -0,0 +1,1 @@
+{ provider: openai_compatible, model: scripted, base_url: "http://127.0.0.1:17496/v1", prices: { input: 3, output: 15 } }
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('b65c1243-e0be-40fe-a675-aefffcf0f495', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'desk', 1, '{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17490/mcp","auth":"oauth"}', NULL, '--- a/connectors/desk.yaml
+++ b/connectors/desk.yaml
@@ -0,0 +1,1 @@
+{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17490/mcp","auth":"oauth"}
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('316cd008-e431-46dd-8de1-4d0294c330e9', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'shop', 1, '{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17495/mcp","security":{"access":true,"ask":[{"names":["refund"],"approvers":"{{ .user.admin }}","expires":"7d"},{"names":["log"],"if":true}]}}', NULL, '--- a/connectors/shop.yaml
+++ b/connectors/shop.yaml
@@ -0,0 +1,1 @@
+{"type":"connector","driver":"mcp","url":"http://127.0.0.1:17495/mcp","security":{"access":true,"ask":[{"names":["refund"],"approvers":"{{ .user.admin }}","expires":"7d"},{"names":["log"],"if":true}]}}
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('1c91f25c-5c8a-45ac-a8b3-1b4d9b240f53', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 'stock', 1, '{"type":"connector","driver":"openapi","url":"http://127.0.0.1:17498","openapi":"openapi/stock.json"}', 'sha256:e56522ba0169de604034fe9b6673582def65ae5128d679e92a14a4a01c00f2fa', '--- a/connectors/stock.yaml
+++ b/connectors/stock.yaml
@@ -0,0 +1,1 @@
+{"type":"connector","driver":"openapi","url":"http://127.0.0.1:17498","openapi":"openapi/stock.json"}
\ No newline at end of file
+++ b/connectors/stock.yaml (its document)
@@ -0,0 +1,1 @@
+sha256:e56522ba0169de604034fe9b6673582def65ae5128d679e92a14a4a01c00f2fa
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.revisions VALUES ('d9a8fbf9-0dab-4dce-8157-3e193e3f6dd6', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'mcp_server', 'team', 1, '{"type":"mcp_server","tools":["/mcp/shop/*"]}', NULL, '--- a/mcp_servers/team.yaml
+++ b/mcp_servers/team.yaml
@@ -0,0 +1,1 @@
+{"type":"mcp_server","tools":["/mcp/shop/*"]}
\ No newline at end of file
', 'admin@example.com', 'deploy', '2027-01-04 22:16:46.983134+00');
INSERT INTO public.run_writes VALUES ('9a59aca1-dac9-4e42-9824-d6e2ab8074b0', 0, 4, NULL, '\x0197f6f0020489e80acbad239603d67226fa20902782db9469b151d50b7fa1fb45d03f0b8f01388718c75b2dcc6fa8eea5c67e6a6be596c063576e8252a1363e940d1a7e26fad1ac46e7c6ef637fadb8f497bff9b31a09aa4f40ab6198e0574faa9b864008504def59469a48be2e03057b976f57259418b7485356c31c04f231ef06acf93691027beed586efe62e52c4bdf63331b6861f7ffeaa686212c5c6a328cf926f168b48791548d90dfbfa4ca4b2994207af521e6ed6092a869feba0e47bb556fe68ebc0a738fc77f10a5d786306a7ca4aff2d51890a514e798f39625e4c0f3939b685aa09c3f2ad1fc8e32cddea931fc1dbc033');
INSERT INTO public.run_writes VALUES ('9a59aca1-dac9-4e42-9824-d6e2ab8074b0', 1, 4, NULL, '\x0197f6f0022ac8fde76029dbe72835372d3da959f5117f3a6995bacf1864b3f73c8eed1c8892cdfeebca346c973819d63a4c65e7a0728fd06f5b7980e644577dbdb24f66d11496319645080a6acaa60efcb1075ec9da38fd270fc26946fef9de7753ba2a12d62391a19691826c5f619f8910f8f346e87ea5498372c657e0');
INSERT INTO public.run_writes VALUES ('86013860-88f1-4d71-b706-1b875081888a', 0, 10, NULL, '\x0197f6f00279eeeb6b928b594632bcc9f7f9c5ee0bf2fcd90ff02fcd1688b9c51ea7acd988b03bba5e25726c921320326ff7dce42ecc14de6823d4ad2853b20d4b2fb54ba314ea7cab84f0424b5e9542f6396812e15d82b26f2b42c7aed7fd3b934a9e27b3da464aaa522acc4c6670bf62aaff697b4096c2d2481c4533b39648d84081a352b40c76b6df369a9334fd8bd64a38815d65a166e5496dd84945b0a020deffa784ac6dae29c71174df16a8ded599a2d8aa2f5d49e1d4beed4a6b63cbbbdeba448c319d2306a73db9c4280176c5817b53e159347e6145329bfbf3fd45c1691c2e50f67875d557c86e0a4eda2c7c');
INSERT INTO public.run_writes VALUES ('0e8a69ba-ee70-4b2d-9bee-e9d2bcecb845', 0, 12, NULL, '\x0197f6f002a9cf323599bfedf71efa654113e0a6ff7f6a42d0e2341713471c7258d49f80f78def763fe3d39787055c4260184cfeb8b84709b489b2b811d3f46259eccac7a2dab8d888f2d38fce39b41a96f471da0087db8c6ba0b33868c6e4147e6447097e1af34c686a35514fe6a702fbbf706533c176c3e3123748cd555e');
INSERT INTO public.run_writes VALUES ('02c0db60-9820-4fc6-ae16-c891a78aa852', 0, 14, NULL, '\x0197f6f0025607dca1ebc81ae02490c4b2aaf73c8627c0d7d1dda654777e03c4e7b8fab1525483c1231032cefaaf90b5d1e67dffca1daede5c0e60d130c6325eb0f14951204c996a9246d2d64fedb4beb07904b478490655c904a8e52186e626a1964f477d0434fa3581194d2397577eacaa9c7a88c7babd39d58aec54284a');
INSERT INTO public.run_writes VALUES ('6c714ea5-6367-48ae-980f-e3aa596bd682', 0, 15, NULL, '\x0197f6f00291f64ac31f143526d89f4b5badb18eb994e50ab5d2df2c877156a14a6c208857c65ecaf92d25c71d22b58da3edd3a0c6d782831b7e20c9e904ae1d5edc625bf1c9131ef07201b087244a43d3fa86f4d3fa14c07c87aecc97abe989272767cf5d9897645d74851aabf0c2400705f639ef6b580e34ac3d75ab5f05893a3e636a06822e20c68e1d430b14e5a32b166f27c6e8c18ad111b33fcf9f4c914370ce01e81b46886c1e56e880354c316bd4f74d2baa7c76097909b5df1a7390aa9aff105be8e2be14e6fcd785d7bb0c848b5e479b814684fcae0d9aa6545428f54b5c41749d156ea9f5be3fdb50027602966e30dd39a3bd953d4fd4cef876477db6b5ef989bbe3a519a33aefdc37f7ace0941a0dd0e921c95b0aa1fb453d6f4dbe554c441ca320b532c1a027564d1302c83ebb2d69636d260d9916e291cde858ba8f916e4e2350314ae71a7b249a31c75cb756ca4fa05739f5eb426d26fb6a4df4ff20ae41c6507e2015fd7b6d7c98f9479dfbe7172b8dd0b1f53d3fffe5922f01068376c3a698afaf69886f3ba8ecfc163607a02790a19abe2fe9bb668194fb06d1608ca285706654b7c73952c609bb7660a34327d01602822453aed8929ba8b05');
INSERT INTO public.run_writes VALUES ('6c714ea5-6367-48ae-980f-e3aa596bd682', 1, 16, NULL, '\x0197f6f002d910ec01fc4aebd6ef72237bce6d4fe27175eb0e5ae6f880f9dc104829099b93591f42b4225ba968d8bb992ce95965e8be28e40c2019b44d7dcaeeb9b459f7d6abc39f231b1fb358ac5d137fc0e454edfae6abf66d6a01e8d3919539c099c0793e9178dd5317d84abf9bebc94b7e5f1b5c17e6ad05a409402b7e80f6dd4c19d8170cdc03cecaa500631947487df548ceb18f8640d698a404c6596b56b1a24bc98719d699e81a8ec5e9043ed965dcd3e73b6009a1547f1457fe410c1bdf5666ed1dff0c50b8d26de80ab8cbf44f50e9a9b372b63dd9b9fa8578956d2285c71ec693892df5ef54f2a8ffcf7d9e8ff954ff3f96c56fa26f64fcfed34dc95e546338d6a061a5acf9dee0adc952657465528b10e9c0094eda84662b5593611c0d351c2e3242dd5981cf148f');
INSERT INTO public.run_writes VALUES ('6c714ea5-6367-48ae-980f-e3aa596bd682', 2, 16, NULL, '\x0197f6f00247e229d3b2168ac20e2cbfedc4343fec802593628f05838a02b957d191f636c48ce785498458b2f95a3ec85e10a8a885f2fe0fea97da6d8b1cd73fb4d3b26d965edcbe0b71a83b86f75a9738b50217b780a60fa94ea4622202597f21169169d35acc9bab6536735a1f2ac378eac2e3c6a5d0ee09243d8e24e4d5eaaee5e535');
INSERT INTO public.run_writes VALUES ('c7c07f8f-8300-449a-9a68-04daefeb2e8f', 0, 17, NULL, '\x0197f6f0023552d2bd3fa4972044ad2bf21b0e533b3072068d04f2a63584355834d938f7ca1be296cb26e668e5cde94e143d4193d0b9660770a986b4086f095222633fb9c9e952f1b0afe2476a7615c97b67ae63ce048640c4c71f81e9e8eca786b9a42e84e2c38a274225ea5692cf0ffc4acfdea628725ad32906db268d97897901ff11640f3e5f2951e7403c930918813a3c413a024548b7374fefa7753b9de2691f520d08de54094e02ab9501aecf8e49f8609f0389fb229f5ad2a401c5a9e8af9afd9c0488912c1b250aeed4d7628f40e2a6c3cd1c921e175106a75e46333c5d209fd46fb774da9efa1e44e3e15ca4510de3d23ef4716f2970ccf91bff944ba0a91cd2138fb99ff8156e3b9642f7aaef759ea576ef6339669cfc6dcd4c93dbcb0aaff29f02246c191a9b434f20e8bfaa0aeafd8b3621926c4b410ae6593567151696951f698294df47636d141cc3b0b20296730f4cd7ff810c57fc0c768c7de19a08049273278f64b9b1093a6f202583b3fbdd706255c83d152324684fc397bd484e9eff4fb55414e84f949a8b3bbf9d5f31f9e1981e23d3e351518117426a173d2b3ba6ef4e802397df7f15ad84bf524e5b00f31259');
INSERT INTO public.runs VALUES ('9a59aca1-dac9-4e42-9824-d6e2ab8074b0', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', '4075073c-12ba-4c7d-889a-c8a271a7150f', 'bfe020d5-a325-4f62-9e22-a3680321e723', 0, 'turn', 'analyst', 'ZTYX03eg8KOoX7t7', 'done', false, '', NULL, 2, 1051, '2027-01-04 22:16:46.701+00', '2027-01-04 22:16:46.833536+00', NULL, '\x0197f6f00231864e6530e23521b6411c92bca54e5f5037844b012b21ff123273072b19ecce6f184fca59dbcb704128020a113e767aa31b6dc95c640dbacdc5348fcd4464f8244d9b12d4cf740f21b6626b574d', NULL, 0, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES ('86013860-88f1-4d71-b706-1b875081888a', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '569c03e1-2d4d-4abe-8861-a9758e146638', 0, 'turn', 'analyst', 'lsUMGg16fkDHjXrz', 'done', false, '', NULL, 1, 776, '2027-01-04 22:16:47.436+00', '2027-01-04 22:16:47.481887+00', NULL, '\x0197f6f00208b7fedd5192ed848413ac2229236ae9fbf75fb92689128cd916a888cf33f87764133fc40b2527fa44f5687e163b25f2866c1cd2ff6063b94a41462f986fb494f6a6424914c8316a03e134a8854c4009c7d26684d88bc142f075f4eaf470b2fc742f7525442ed4254d3d613f66c8f451a62a7f626b6d33f345eae958646929144b0d03762b3b42a8281263e7de3759c4e6184f5038d611a695fa023da98f58f9f8708d282c032b923d1d7cc103894354375adbf4d158f54ceab46e6df72e2ce1a8da817f3085b91d8328563a3a41f42f8e64f3de0b55f0c00c35d6f2a35385c8d04c2628d132c3de876aab62a8ae488f1c0760f4cc0d4e6cb564ad9ebf8a06af19dbebf7f1ef8d903b83c5d393ab81', NULL, 0, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES ('0e8a69ba-ee70-4b2d-9bee-e9d2bcecb845', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '569c03e1-2d4d-4abe-8861-a9758e146638', 1, 'turn', 'analyst', 'yt4OgNACmSp40iuz', 'done', false, '', NULL, 1, 319, '2027-01-04 22:16:47.504+00', '2027-01-04 22:16:47.51712+00', NULL, '\x0197f6f00257c69be925a219db6644f3c602caca9eaaab41e627bbe89b8272c573dc09848309a5e9d817d725d40b0664613ac877421b0639ac5000c925e7e177d8203a80aaca83f6202553d5496e27f6b2cf0984780924680f', NULL, 0, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES ('02c0db60-9820-4fc6-ae16-c891a78aa852', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '569c03e1-2d4d-4abe-8861-a9758e146638', 2, 'turn', 'analyst', '0060ce37-8ef5-4f2d-a42c-f9bd58f0f9c3', 'done', false, '', NULL, 1, 317, '2027-01-04 22:16:47.534+00', '2027-01-04 22:16:47.560658+00', NULL, '\x0197f6f002b40f8242d4c792c2446207da423b34e90ecbf10e07437d77248f8968f2ec908c90f4b738837bfd6fb2f8bc10fa4a5dbb61608da021b78e19aef2d437db01694ec86fd85e0ed9fa70a267735b4a791499e7cb', NULL, 0, 0, 1, 'yt4OgNACmSp40iuz', false, NULL);
INSERT INTO public.runs VALUES ('6c714ea5-6367-48ae-980f-e3aa596bd682', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', '5a4778e9-5cfa-46b9-990f-d92faaae4f65', 'b5e88e1c-dbbb-43d5-beda-a9bb0860ef4d', 0, 'turn', 'analyst', 'b6y0PEf5elEVmHma', 'done', false, '', NULL, 3, 1903, '2027-01-04 22:16:47.603+00', '2027-01-04 22:16:47.711757+00', NULL, '\x0197f6f0020407ddbed0ded31b1a0b2a2f591d23c24c9ae7922f96b420d7f4ebb271ccd21ef4c2d493f6359e24d43690b8fda0749a9c4a1b0630161beb6757bc1293bab507b1202570bde88d4dac5bec', NULL, 0, NULL, NULL, NULL, false, NULL);
INSERT INTO public.runs VALUES ('c7c07f8f-8300-449a-9a68-04daefeb2e8f', '1a2c8059-b506-4d76-8627-fb85edd198eb', '45a1fa4e-9294-4aca-8198-d947349d979b', 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'bd2617ec-653f-4c00-9d31-10859b805333', 0, 'turn', 'analyst', 'c75hiY4TqDABXDeR', 'waiting', false, '{"sub":"bd770bed-555f-4f5e-9e9c-4ba368194242","org":"1a2c8059-b506-4d76-8627-fb85edd198eb","project":"45a1fa4e-9294-4aca-8198-d947349d979b","scopes":["chat"],"credential":{"id":"d2ae45e0-6697-4359-9493-bf1dc9ce14f8","member":"bd770bed-555f-4f5e-9e9c-4ba368194242"}}', NULL, 1, 1010, '2027-01-04 22:16:47.744+00', '2027-01-04 22:16:47.767412+00', NULL, '\x0197f6f00264bf6c265607eb4a1ebf3c3ac03661471b76c1f6e4fb0e07c2b9b0ba9628ee9b4ec141667e6e228b825be74fc2cd0116fd63b2790f13fefed8597ceb6a46ca097db0e7c7417de6cac4b84c467acd', NULL, 0, NULL, NULL, NULL, true, '2027-01-11 22:46:47.756+00');
INSERT INTO public.scim_users VALUES ('3b02f5c0-8ac3-41c6-a2dd-17a98d215a0e', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'cy@example.com', 'Cy', '{}', '{"active":true,"externalId":"Cy","userName":"cy@example.com"}', NULL, '2027-01-04 22:16:47.849+00');
INSERT INTO public.sessions VALUES ('if40aChtjlffDv1GR3PeQ8YJW248euOSg40wuiDFhCw', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'bd770bed-555f-4f5e-9e9c-4ba368194242', '2027-01-04 23:16:47.722228+00', '2027-01-04 22:16:47.722228+00', 'd2ae45e0-6697-4359-9493-bf1dc9ce14f8', NULL, NULL);
INSERT INTO public.sign_in_attempts VALUES ('G56Lzp3M-LmzBMliIMPUGP-0mFl_b64KxAe3DqcXDvQ', 1, '2027-01-04 22:31:47.775619+00');
INSERT INTO public.sign_in_attempts VALUES ('4mHgmh0OEekysTiyExbYEWKi3IV5DkQVHQbsLnK7Moo', 1, '2027-01-04 22:31:47.783768+00');
INSERT INTO public.signing_keys VALUES ('d07f6e2a-f040-4fdc-b597-77ed59545dfd', '{"x": "9OX2HlcDcU8PWYZ6A3G-y2Xx4QVdKqBtyewDSqJs6zQ", "y": "hWmhLDFpwse2T7pDHI7fQhUCn0KptGkOjvBNC_ve-kQ", "crv": "P-256", "kty": "EC"}', 'gw1.97f6f002.Frt2kTawISQqc7T20QOm2jHPfbIJEd-2Z5DCbbg399WT7TgZe7RvDlFXsvmm9uCConXj6kl2nbVCSOvj3Qw_4ukmaobEPJ2tAFAWcjIBV7VdgQBQse5M33QyFI7TdjeJQu9esxKFmVY06f0mNxx837wp6k-EZBECYju92Ras6Yabyru2fFuKplA5ZLcdjG8nt1EItoQg-aJUt7tT-t5rKLMl8p2MOjiunZ3PZN4QJfuOdlRIng07ZPduxVWtI7vHasUATZ7u_4MKuh1nOLj7Pm8xvmTMhU8B9QPiSPexHg_ZPyg5aqbILyn14lHWDGyIkHuSUU9hw3lN2pusCIR2qYD5-bGAM4e2JZKlkg', '1970-01-01 00:00:00+00');
INSERT INTO public.spend VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 20822, '4075073c-12ba-4c7d-889a-c8a271a7150f', 'ed28b711-a565-b6f3-5c06-9e8f806191e6', '', 'analyst', 'default', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 2, 2, 968, 0, 0, 16, 0);
INSERT INTO public.spend VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 20822, '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '3c9ff168-b5b5-7501-c890-2ff368c8f9bf', 'globex', 'analyst', 'default', '1a2c8059-b506-4d76-8627-fb85edd198eb', 5, 0, 6814, 3542, 0, 31, 0.020907000000000002);
INSERT INTO public.spend VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 20822, 'bd770bed-555f-4f5e-9e9c-4ba368194242', 'ed28b711-a565-b6f3-5c06-9e8f806191e6', '', 'analyst', 'default', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 604, 0, 0, 8, 0.001932);
INSERT INTO public.tool_changes VALUES (1, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '201dd366-3eb9-43e9-a200-b5f7cfc65631', 'whoami', 'added', NULL, '2027-01-04 22:16:46.548402+00');
INSERT INTO public.tool_changes VALUES (2, '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '201dd366-3eb9-43e9-a200-b5f7cfc65631', 'write', 'added', NULL, '2027-01-04 22:16:46.548402+00');
INSERT INTO public.tool_changes VALUES (3, '1a2c8059-b506-4d76-8627-fb85edd198eb', '17f37992-6f23-428d-9d1e-4596423d7ba1', 'count', 'added', NULL, '2027-01-04 22:16:47.059163+00');
INSERT INTO public.tool_changes VALUES (4, '1a2c8059-b506-4d76-8627-fb85edd198eb', 'f23de63c-5890-4b6d-bd41-09cffa4bda25', 'refund', 'added', NULL, '2027-01-04 22:16:47.069923+00');
INSERT INTO public.tool_changes VALUES (5, '1a2c8059-b506-4d76-8627-fb85edd198eb', 'f23de63c-5890-4b6d-bd41-09cffa4bda25', 'log', 'added', NULL, '2027-01-04 22:16:47.069923+00');
INSERT INTO public.tool_changes VALUES (6, '1a2c8059-b506-4d76-8627-fb85edd198eb', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', 'whoami', 'added', NULL, '2027-01-04 22:16:47.308933+00');
INSERT INTO public.tool_changes VALUES (7, '1a2c8059-b506-4d76-8627-fb85edd198eb', 'd5d3e353-4cc2-4677-be0f-9610612bc96e', 'write', 'added', NULL, '2027-01-04 22:16:47.308933+00');
INSERT INTO public.tool_definitions VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'whoami', '{"name":"whoami","description":"The whoami tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'write', '{"name":"write","description":"The write tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('17f37992-6f23-428d-9d1e-4596423d7ba1', 'lXBWBnEHSLIJ3t1oa_EwyfRt7md', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'count', '{"name":"count","description":"(GET /count)","inputSchema":{"type":"object","properties":{},"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false},"request":{"method":"GET","path":"/count","parameters":[]}}', true, true);
INSERT INTO public.tool_definitions VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', 'm-MkMQuuY51gJbDdukk73dZj_q5', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'refund', '{"name":"refund","description":"The refund tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', 'hOHNds0UrUBTo5d626rAq_HOUEK', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'log', '{"name":"log","description":"The log tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'whoami', '{"name":"whoami","description":"The whoami tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tool_definitions VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'write', '{"name":"write","description":"The write tool.","inputSchema":{"type":"object"}}', true, true);
INSERT INTO public.tools VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', 'whoami', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '/mcp/desk/whoami', true, true, NULL, 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', '2027-01-04 22:16:46.548402+00');
INSERT INTO public.tools VALUES ('201dd366-3eb9-43e9-a200-b5f7cfc65631', 'write', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', '/mcp/desk/write', true, true, NULL, 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', '2027-01-04 22:16:46.548402+00');
INSERT INTO public.tools VALUES ('17f37992-6f23-428d-9d1e-4596423d7ba1', 'count', '1a2c8059-b506-4d76-8627-fb85edd198eb', '/api/stock/count', true, true, NULL, 'lXBWBnEHSLIJ3t1oa_EwyfRt7md', 'lXBWBnEHSLIJ3t1oa_EwyfRt7md', '2027-01-04 22:16:47.059163+00');
INSERT INTO public.tools VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', 'refund', '1a2c8059-b506-4d76-8627-fb85edd198eb', '/mcp/shop/refund', true, true, NULL, 'm-MkMQuuY51gJbDdukk73dZj_q5', 'm-MkMQuuY51gJbDdukk73dZj_q5', '2027-01-04 22:16:47.069923+00');
INSERT INTO public.tools VALUES ('f23de63c-5890-4b6d-bd41-09cffa4bda25', 'log', '1a2c8059-b506-4d76-8627-fb85edd198eb', '/mcp/shop/log', true, true, NULL, 'hOHNds0UrUBTo5d626rAq_HOUEK', 'hOHNds0UrUBTo5d626rAq_HOUEK', '2027-01-04 22:16:47.069923+00');
INSERT INTO public.tools VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', 'whoami', '1a2c8059-b506-4d76-8627-fb85edd198eb', '/mcp/desk/whoami', true, true, NULL, 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', 'PXX4yM7sIQR9nvvxDo8zBWQuh_T', '2027-01-04 22:16:47.308933+00');
INSERT INTO public.tools VALUES ('d5d3e353-4cc2-4677-be0f-9610612bc96e', 'write', '1a2c8059-b506-4d76-8627-fb85edd198eb', '/mcp/desk/write', true, true, NULL, 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', 'sPWfZdQ3WR9R6Q7MHKTHA9O6oh_', '2027-01-04 22:16:47.308933+00');
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'connector', 0, 499728, 'desk', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 1, 0, 0, 41, 41, 0, 0, 0, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'model', 0, 499728, 'default', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 0, 0, 0, 0, 0, 2, 968, 16, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'tool', 0, 499728, '/lib/gangway/ai/remember', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 1, 0, 0, 29, 29, 0, 0, 0, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'tool', 0, 499728, '/mcp/desk/whoami', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 1, 0, 0, 41, 41, 0, 0, 0, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'total', 1, 499750, '', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 2, 0, 0, 70, 41, 2, 968, 16, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'total', 24, 499728, '', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 2, 0, 0, 70, 41, 2, 968, 16, 0, 0, 0);
INSERT INTO public.usage VALUES ('cd25df86-8aa8-4030-9283-37f7819a1325', 'user', 0, 499728, '4075073c-12ba-4c7d-889a-c8a271a7150f', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 2, 0, 0, 70, 41, 2, 968, 16, 0, 0, 0);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'connector', 0, 499728, 'shop', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 0, 0, 0, 0, 0, 0);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'customer', 0, 499728, 'globex', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 5, 6814, 31, 3542, 0, 0.020907000000000002);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'model', 0, 499728, 'default', '1a2c8059-b506-4d76-8627-fb85edd198eb', 0, 0, 0, 0, 0, 6, 7418, 39, 3542, 0, 0.022839);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'tool', 0, 499728, '/mcp/shop/log', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 0, 0, 0, 0, 0, 0);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'total', 1, 499750, '', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 6, 7418, 39, 3542, 0, 0.022839);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'total', 24, 499728, '', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 6, 7418, 39, 3542, 0, 0.022839);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'user', 0, 499728, '5a4778e9-5cfa-46b9-990f-d92faaae4f65', '1a2c8059-b506-4d76-8627-fb85edd198eb', 1, 0, 0, 21, 21, 5, 6814, 31, 3542, 0, 0.020907000000000002);
INSERT INTO public.usage VALUES ('45a1fa4e-9294-4aca-8198-d947349d979b', 'user', 0, 499728, 'bd770bed-555f-4f5e-9e9c-4ba368194242', '1a2c8059-b506-4d76-8627-fb85edd198eb', 0, 0, 0, 0, 0, 1, 604, 8, 0, 0, 0.001932);
INSERT INTO public.users VALUES ('df444619-9328-4cc7-bbd2-bf81a4d4456e', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'member', 'admin@example.com', 'Admin', true, true, '{}', '{}', '{}', '{}', NULL, '', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:45.710177+00', '{}');
INSERT INTO public.users VALUES ('4075073c-12ba-4c7d-889a-c8a271a7150f', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'embedded', NULL, NULL, false, true, '{}', '{}', '{}', '{}', 'cd25df86-8aa8-4030-9283-37f7819a1325', '', 'ann', false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:46.110638+00', '{}');
INSERT INTO public.users VALUES ('f8146612-1b35-4669-88d1-6598c710f336', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'member', 'admin@example.com', 'Admin', true, true, '{}', '{}', '{}', '{}', NULL, '', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:46.859413+00', '{}');
INSERT INTO public.users VALUES ('5a4778e9-5cfa-46b9-990f-d92faaae4f65', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'embedded', NULL, NULL, false, true, '{}', '{}', '{}', '{}', '45a1fa4e-9294-4aca-8198-d947349d979b', 'globex', 'bea', false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:47.071174+00', '{}');
INSERT INTO public.users VALUES ('bd770bed-555f-4f5e-9e9c-4ba368194242', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'member', 'ben@example.com', 'ben@example.com', false, true, '{}', '{}', '{}', '{}', NULL, '', NULL, false, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:47.722228+00', '{}');
INSERT INTO public.users VALUES ('3b02f5c0-8ac3-41c6-a2dd-17a98d215a0e', '1a2c8059-b506-4d76-8627-fb85edd198eb', 'member', 'cy@example.com', NULL, false, true, '{}', '{}', '{}', '{}', NULL, '', NULL, true, NULL, NULL, NULL, NULL, NULL, NULL, '2027-01-04 22:16:47.841439+00', '{}');
INSERT INTO public.variables VALUES ('193c1014-a710-4e06-a8c3-623f5bdc0a8d', '0d4ba035-f86e-4624-9db3-1313eeeae3c4', 'cd25df86-8aa8-4030-9283-37f7819a1325', 'REGION', 'gw1.97f6f002.qpwb6CY-ELogmOOZPDKZW0LnEeofn7tMAeQm5nIy-3V8IJfxqfThQdw', '2027-01-04 22:16:46.046493+00');
INSERT INTO public.webhook_deliveries VALUES ('9e3a3a40-ab8b-4684-ba41-84ce34ad7191', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.047+00:00 cfe5c196-c94b-4de5-a4ca-a4a297de9d44","2027-01-04T22:16:47.183+00:00 12f05a36-423d-47ed-aa3b-391a3916d722","2027-01-04T22:16:47.256+00:00 e9730079-72ab-4aec-bf4a-9f0500a423b1"}', '2027-01-04 22:16:47.033+00', '2027-01-04 22:16:49.25769+00', 1, '2027-01-04 22:16:47.450253+00', 'Answered 503', NULL);
INSERT INTO public.webhook_deliveries VALUES ('5cb4b7b0-64d0-48f8-8e5e-2e809649a007', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.477+00:00 b8abddbd-aa3f-4d91-9b17-131f61af42f1"}', '2027-01-04 22:16:47.491+00', '2027-01-04 22:16:47.491337+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('e07a2910-834d-49bd-b97b-01504617b321', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.513+00:00 06c0c74b-729c-441a-bb1e-f81bdc6e0858"}', '2027-01-04 22:16:47.523+00', '2027-01-04 22:16:47.522674+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('71545648-573f-4d4a-abbe-b048dd36fbf4', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.554+00:00 35c1e0af-2a36-4ad1-89d6-100efa6fe531"}', '2027-01-04 22:16:47.593+00', '2027-01-04 22:16:47.593036+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('7a78a30d-c3da-489b-bf97-349fff0134cf', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.612+00:00 d7da106a-58e1-4fb4-b0be-f99974aceb16","2027-01-04T22:16:47.622+00:00 c496cbc2-5888-4d46-a25b-886b3712a10a"}', '2027-01-04 22:16:47.654+00', '2027-01-04 22:16:47.653608+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('d8bbec52-d6b7-4657-9cbd-d762654ebbf9', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.817+00:00 9b138ef7-a9bf-4e5c-bcc6-5adec726efe0"}', '2027-01-04 22:16:47.812+00', '2027-01-04 22:16:47.812261+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('4ba4c1da-758d-41f5-86a8-074e93046bfd', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.836+00:00 809c9840-1bde-4fbf-8293-0fc0029b56d1"}', '2027-01-04 22:16:47.831+00', '2027-01-04 22:16:47.830533+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('9f1f6ed4-2688-4c36-91ce-5c79b8d95777', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.852+00:00 f1a0c55c-92d4-46fa-8894-a785d28b2c83"}', '2027-01-04 22:16:47.841+00', '2027-01-04 22:16:47.841439+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhook_deliveries VALUES ('4637307e-0515-49af-afbb-c7ea09e825a4', '244e8396-821a-4bd0-99e8-78637add8c37', 'audit.records', NULL, NULL, NULL, NULL, '{"2027-01-04T22:16:47.695+00:00 e28fc875-4fa5-4056-8627-f96f8ac0f44b","2027-01-04T22:16:47.704+00:00 f61f10c9-cb60-48f9-8913-019c0f62b669","2027-01-04T22:16:47.753+00:00 806d880d-b6bc-4c18-b3d4-2aa3f3340db6","2027-01-04T22:16:47.763+00:00 0fec33fe-ab7c-40b1-938c-3e47d0d5755d"}', '2027-01-04 22:16:47.862+00', '2027-01-04 22:16:47.861971+00', 0, NULL, NULL, NULL);
INSERT INTO public.webhooks VALUES ('244e8396-821a-4bd0-99e8-78637add8c37', '1a2c8059-b506-4d76-8627-fb85edd198eb', NULL, 'http://127.0.0.1:17497/org-f8de3b9e27d5', '{audit.records}', true, true, 'gw1.97f6f002.jTcTc7ZFfFzVvJFG6D7w6F9NItXOidfCFbXCpiI4unU-DfLqaG-KvGOTqa8SzY4RA-FEyYqDqJ638OZvxAwZAN3SBZV7znmPJqsO9gr5', NULL, NULL, NULL, 1, '2027-01-04 22:16:48.226004+00', '2027-01-04 22:16:47.03321+00');
SELECT pg_catalog.setval('public.audit_batches_id_seq', 11, true);
SELECT pg_catalog.setval('public.audit_names_id_seq', 36, true);
SELECT pg_catalog.setval('public.claims_version_seq', 17, true);
SELECT pg_catalog.setval('public.migrations_id_seq', 31, true);
SELECT pg_catalog.setval('public.tool_changes_id_seq', 7, true);
ALTER TABLE ONLY public.content_keys
    ADD CONSTRAINT "PK_0146393514bc88fcfa874932cf3" PRIMARY KEY (name);
ALTER TABLE ONLY public.run_writes
    ADD CONSTRAINT "PK_06e3057140b01fee794d00acf4d" PRIMARY KEY (run_id, seq);
ALTER TABLE ONLY public.listing_contents
    ADD CONSTRAINT "PK_166c144a88feff348a1a1a78c69" PRIMARY KEY (connector_id, hash);
ALTER TABLE ONLY public.tool_definitions
    ADD CONSTRAINT "PK_1e0edd2707bd60c00172a48b03e" PRIMARY KEY (connector_id, hash);
ALTER TABLE ONLY public.tool_changes
    ADD CONSTRAINT "PK_295fec248ee8ba79612805452ec" PRIMARY KEY (id);
ALTER TABLE ONLY public.sso_trials
    ADD CONSTRAINT "PK_33ef012545114eae60cf7c21f81" PRIMARY KEY (id);
ALTER TABLE ONLY public.sso_providers
    ADD CONSTRAINT "PK_348feeee9ed68f9161a2f5ffeb0" PRIMARY KEY (id);
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT "PK_3731e781e7c4e932ba4d4213ac1" PRIMARY KEY (id);
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "PK_395ef5737c2bfc06e701bd2f7e8" PRIMARY KEY (id);
ALTER TABLE ONLY public.spend
    ADD CONSTRAINT "PK_3a5dcd0619a8e36013cd0d04a07" PRIMARY KEY (project_id, day, user_id, names);
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "PK_3bbd782028bd99620ea12c84ffa" PRIMARY KEY (id);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT "PK_3c97877d1d262a6ffdfefe48d9a" PRIMARY KEY (project_id, id);
ALTER TABLE ONLY public.digest_keys
    ADD CONSTRAINT "PK_3d9cef1a122fbcc36a763241f4f" PRIMARY KEY (id);
ALTER TABLE ONLY public.client_registrations
    ADD CONSTRAINT "PK_45335dd86edf5fb5de7bcee0a70" PRIMARY KEY (id);
ALTER TABLE ONLY public.connector_suspensions
    ADD CONSTRAINT "PK_46b512ecb4d92b1afd7ee2e96c9" PRIMARY KEY (project_id, slug);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "PK_46d6a1e257c38ba58f1a3c30836" PRIMARY KEY (id);
ALTER TABLE ONLY public.sso_requirements
    ADD CONSTRAINT "PK_47474091b4d0d63370dad78cc38" PRIMARY KEY (org_id);
ALTER TABLE ONLY public.audit_names
    ADD CONSTRAINT "PK_4803aa009252542f56e9983e349" PRIMARY KEY (id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT "PK_4aa9ee2c71c50508c3c501573c9" PRIMARY KEY (id);
ALTER TABLE ONLY public.catalogs
    ADD CONSTRAINT "PK_4f57ba8954c57f3c4ba7f895e35" PRIMARY KEY (connector_id);
ALTER TABLE ONLY public.client_requests
    ADD CONSTRAINT "PK_4f8aced5e46ad5959185d569d02" PRIMARY KEY (id);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "PK_520ecac6c99ec90bcf5a603cdcb" PRIMARY KEY (id);
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT "PK_535dd409947fb6d8fc6dfc0112a" PRIMARY KEY (id);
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
ALTER TABLE ONLY public.scim_groups
    ADD CONSTRAINT "PK_8bacda70f9d3c4028b3abe53874" PRIMARY KEY (id);
ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);
ALTER TABLE ONLY public.approval_links
    ADD CONSTRAINT "PK_8f76221f5a2f147064abc9a9b1a" PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT "PK_9e8795cfc899ab7bdaa831e8527" PRIMARY KEY (id);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "PK_9efc68eb6aba7d638fb6ea034dd" PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_keys
    ADD CONSTRAINT "PK_a023e7f5d7e073414aac3324416" PRIMARY KEY (id);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "PK_a25f5f89eff8b3277f7969b7094" PRIMARY KEY (id);
ALTER TABLE ONLY public.project_admins
    ADD CONSTRAINT "PK_a3f2e5041ea5ab359ff9727cff3" PRIMARY KEY (project_id, user_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "PK_a3ffb1c0c8416b9fc6f907b7433" PRIMARY KEY (id);
ALTER TABLE ONLY public.whole_results
    ADD CONSTRAINT "PK_a4479fceb5d5dc0db299082fd4d" PRIMARY KEY (run_id, "position");
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "PK_aaa0692d9496fe827b0568612f8" PRIMARY KEY (id);
ALTER TABLE ONLY public.signing_keys
    ADD CONSTRAINT "PK_ab7d78cf6e61dc3904133b4cd55" PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT "PK_abaa9e068cdd390bc5210f79884" PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT "PK_ae331f0b5f7e58b06e42dfce847" PRIMARY KEY (file_id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT "PK_c16e44944957a1358c91bf95b0f" PRIMARY KEY (key);
ALTER TABLE ONLY public.scim_users
    ADD CONSTRAINT "PK_c3073abd55c09b51fb5873ef040" PRIMARY KEY (user_id);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "PK_c587455266b5fa8dace7194caac" PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_unmoved
    ADD CONSTRAINT "PK_d03dcdbb4adda28285db1346d68" PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.key_holders
    ADD CONSTRAINT "PK_d683990891a398124f1caf76522" PRIMARY KEY (node);
ALTER TABLE ONLY public.audit_arguments
    ADD CONSTRAINT "PK_d916d0af7b446be969380d216a4" PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT "PK_df3d09968fb1f35413047cd2010" PRIMARY KEY (key);
ALTER TABLE ONLY public.change_counter
    ADD CONSTRAINT "PK_e95da32e2cfd35429b5fad9a6dd" PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_batches
    ADD CONSTRAINT "PK_ebd3afc3d7ccea162a3c33a90ea" PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "PK_ed9045296997c9221ae668c6544" PRIMARY KEY (user_id, own);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT "PK_ee34f4f7ced4ec8681f26bf04ef" PRIMARY KEY (id);
ALTER TABLE ONLY public.runtime_credentials
    ADD CONSTRAINT "PK_f14cccbb7b885ba9e238c4bb13b" PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.hidden_tools
    ADD CONSTRAINT "PK_fce8926fc7d7dbae6c01d990a89" PRIMARY KEY (project_id, slug, name);
ALTER TABLE ONLY public.database_mark
    ADD CONSTRAINT "PK_fec54bb5a375986ada5476eb0ca" PRIMARY KEY (id);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT "UQ_02313999fde4f540271e63a3af6" UNIQUE (org_id, slug);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT "UQ_0a2fb2f8d83b68e91dc2dee8bd2" UNIQUE (project_id, kind, name, version);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "UQ_0ef3d2936d09154995ca852076c" UNIQUE (connector_id, holder);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT "UQ_3238ef96f18b355b671619111bc" UNIQUE (id);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "UQ_429d387b88ffb48daf1ef8042b4" UNIQUE (ticket_hash);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "UQ_5286f0aabdaab07b3f9336bb93f" UNIQUE (code_hash);
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "UQ_5817842a158e27a89e57156a0ac" UNIQUE (code_hash);
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT "UQ_5e41e84ef5fb241756ccfff0b8a" UNIQUE (project_id, kind, name);
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "UQ_7e056095bb858289789025d055c" UNIQUE (token_hash);
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "UQ_b2e382d1040e913dde79beb24b2" UNIQUE (state_hash);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "UQ_bbd687a104e1921e6702c6e3aad" UNIQUE (token_hash);
ALTER TABLE ONLY public.sso_requirements
    ADD CONSTRAINT "UQ_be6087492b3f30b945b27bab460" UNIQUE (token_hash);
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "UQ_c1025b29fb6b8dfcd6013d8038e" UNIQUE (family_hash);
ALTER TABLE ONLY public.organisations
    ADD CONSTRAINT "UQ_db67ac918db3917134d0c9edbb3" UNIQUE (slug);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "UQ_ee36946e23c9166015d20c0b01c" UNIQUE (connector_id, holder_id);
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "UQ_f248e8b257396b5eab4648dbc1b" UNIQUE (project_id, name);
ALTER TABLE ONLY public.audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.audit_records_2027_01_04
    ADD CONSTRAINT audit_records_2027_01_04_pkey PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.audit_records_2027_01_04_rest
    ADD CONSTRAINT audit_records_2027_01_04_rest_pkey PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.audit_records_other
    ADD CONSTRAINT audit_records_other_pkey PRIMARY KEY (org_id, at, id);
ALTER TABLE ONLY public.content_conversions
    ADD CONSTRAINT content_conversions_pkey PRIMARY KEY (name);
CREATE INDEX "IDX_01cff8c988079aa66b3c9354fb" ON public.memories USING btree (user_id, project_id);
CREATE UNIQUE INDEX "IDX_0500f6ff89dec36fae2d9f6fe7" ON public.runs USING btree (conversation_id, key) WHERE (conversation_id IS NOT NULL);
CREATE INDEX "IDX_05bd17ba16ae2b6335772ee6bc" ON public.memories USING btree (project_id);
CREATE INDEX "IDX_085d540d9f418cfbdc7bd55bb1" ON public.sessions USING btree (user_id);
CREATE INDEX "IDX_0a736b651bbe1628cf4f7e561e" ON public.registrations USING btree (connector_id);
CREATE INDEX "IDX_0f0cdc1b0378d7d7a0bcd89a8e" ON public.audit_names USING btree (user_id) WHERE (user_id IS NOT NULL);
CREATE INDEX "IDX_1394a1efa871623d380748191f" ON public.conversations USING btree (project_id, updated_at);
CREATE INDEX "IDX_184b79989b9f717ded31c16c7f" ON public.client_authorizations USING btree (project_id);
CREATE INDEX "IDX_1a56c9ef6b5b0693557f994d99" ON public.spend USING btree (org_id, day);
CREATE INDEX "IDX_1ab451d4d9e3dc7b511ded3cd6" ON public.listings USING btree (project_id) WHERE (user_id IS NULL);
CREATE INDEX "IDX_1b6533efbd3b878c00e195dfa9" ON public.runs USING btree (org_id) WHERE (unattended AND (status = ANY (ARRAY['running'::text, 'waiting'::text])));
CREATE INDEX "IDX_1c54b595af68cc3870b651e11c" ON public.cards USING btree (user_id);
CREATE INDEX "IDX_1f250e2c5d0c79949246c0b8a7" ON public.webhook_deliveries USING btree (webhook_id, attempts, due_at) WHERE (delivered_at IS NULL);
CREATE INDEX "IDX_1f82d74cf2503326e31df67feb" ON public.allowances USING btree (project_id, connector);
CREATE INDEX "IDX_22d2bd98c96d1b7010282d80a6" ON public.audit_names USING btree (org_id, at);
CREATE INDEX "IDX_233c96aa8a2efd5b7c5610dccd" ON public.grants USING btree (sweep_at) WHERE (sweep_at IS NOT NULL);
CREATE INDEX "IDX_259c317edf467a3876e6c00a5c" ON public.allowances USING btree (run_id);
CREATE INDEX "IDX_29573228181b0478cba1c0a9fb" ON public.api_tokens USING btree (org_id);
CREATE INDEX "IDX_29f1d50f0c56521be9ef07fef2" ON public.client_authorizations USING btree (user_id);
CREATE UNIQUE INDEX "IDX_2e195408a2d80159c4ce9074a0" ON public.runs USING btree (conversation_id, turn) WHERE (conversation_id IS NOT NULL);
CREATE INDEX "IDX_34e951e444e2d7847c7267b034" ON public.tool_changes USING btree (connector_id, id);
CREATE INDEX "IDX_377464329837e0dace9da0ad2f" ON public.listings USING btree (due_at) WHERE (user_id IS NULL);
CREATE INDEX "IDX_379d42cd55fdc3086d7a74891d" ON public.grants USING btree (connected_by);
CREATE UNIQUE INDEX "IDX_3d691bf7bd1811603882e85f50" ON public.conversations USING btree (user_id, project_id, client_id);
CREATE UNIQUE INDEX "IDX_44a3178cd8e5a1544ce099f2e2" ON public.users USING btree (project_id, customer_id, external_user_id);
CREATE INDEX "IDX_46ccba8e8b3fb5664a63b6b619" ON public.consents USING btree (expires_at);
CREATE INDEX "IDX_47203178d5b39899d7cd78abb3" ON public.grants USING btree (registration_id);
CREATE INDEX "IDX_47bae661804057e4f6d751f0c7" ON public.audit_unmoved USING btree (org_id, decision, at) WHERE (decision <> 'allow'::text);
CREATE INDEX "IDX_501eb48e321a0f302707ec42aa" ON public.grants USING btree (user_id);
CREATE INDEX "IDX_558366450ce8a93645e308df40" ON public.conversations USING btree (user_id, project_id, updated_at);
CREATE INDEX "IDX_55b994e547bf58830b2b3a1717" ON public.cards USING btree (project_id, connector);
CREATE INDEX "IDX_5ac53b6741d10830653c6ad257" ON public.listings USING btree (listens) WHERE listens;
CREATE INDEX "IDX_655c9e28730c7b56bc643f96ff" ON public.audit_names USING btree (tag);
CREATE INDEX "IDX_6886b544a18f5a9e778608c8a0" ON public.approval_links USING btree (card_id);
CREATE INDEX "IDX_6f36dfcfa19cac6c6b5e6311ca" ON public.removals USING btree (org_id, sso_subject);
CREATE UNIQUE INDEX "IDX_72362400289b560832567b52d2" ON public.scim_users USING btree (org_id, user_name);
CREATE INDEX "IDX_7281a5568be48e31efb2299b93" ON public.scim_users USING btree (org_id, external_id);
CREATE INDEX "IDX_74191fdc7c20a8f5631bf462d5" ON public.audit_unmoved USING btree (run_id) WHERE (run_id IS NOT NULL);
CREATE INDEX "IDX_759ba33214c11e3d3e461164a8" ON public.runs USING btree (kind, created_at) WHERE (kind <> 'turn'::text);
CREATE INDEX "IDX_7a3b379d851320b1d3e26a288a" ON public.listings USING btree (user_id, project_id);
CREATE INDEX "IDX_7c995a2528c22075f3fa3e0c65" ON public.audit_arguments USING btree (user_id);
CREATE INDEX "IDX_7e46668c6f2e14391b0ab8163f" ON ONLY public.audit_records USING btree (call_id) WHERE (call_id IS NOT NULL);
CREATE INDEX "IDX_8085a2d3a97a5c160a42b32d5b" ON public.attachments USING btree (run_id);
CREATE INDEX "IDX_817da306fe826c503ae57e978c" ON public.client_requests USING btree (created_at);
CREATE INDEX "IDX_823ba2232f312d7e1a8e6f40a4" ON public.sign_in_links USING btree (issued_by);
CREATE INDEX "IDX_864befed89c52e53d7d5a1486f" ON public.project_admins USING btree (user_id);
CREATE INDEX "IDX_877e8bcffb46e56be6c4baa4f5" ON public.runs USING btree (user_id);
CREATE INDEX "IDX_8c4b5ae42466012537773b4f5b" ON public.runs USING btree (kind, user_id) WHERE ((kind <> 'turn'::text) AND (status = ANY (ARRAY['running'::text, 'waiting'::text])));
CREATE INDEX "IDX_91880357d82bc705b75af9215d" ON public.usage USING btree (org_id, start);
CREATE INDEX "IDX_946390b9024aba22cd1c162143" ON public.consents USING btree (user_id);
CREATE INDEX "IDX_993f0aa0e2f13be892cec25490" ON public.consents USING btree (connector_id, holder_id);
CREATE INDEX "IDX_a0bfb18ed13ac7f12eb1430ccc" ON public.audit_arguments USING btree (project_id);
CREATE INDEX "IDX_a29b574e39f8e63a0aeb001719" ON public.tool_changes USING btree (connector_id, name, id);
CREATE UNIQUE INDEX "IDX_a2e57ae0b258025ff282647a42" ON public.runtime_credentials USING btree (name) WHERE (expires_at IS NULL);
CREATE INDEX "IDX_a42ced47815209b15057118c78" ON public.audit_unmoved USING btree (org_id, type, at) WHERE (type <> 'call'::text);
CREATE INDEX "IDX_a4c6bea52d9c8ee451507e717c" ON public.client_authorizations USING btree (org_id, created_at);
CREATE INDEX "IDX_a823e1a79b4760122befe8e7a8" ON public.audit_unmoved USING btree (project_id, at);
CREATE INDEX "IDX_ab147d60bae46da42866db63cc" ON public.client_authorizations USING btree (client_id);
CREATE INDEX "IDX_ac32bd91308d29640e27c9a3ab" ON public.cards USING btree (run_id);
CREATE INDEX "IDX_ac3fd3071dc8f5a1a509451fac" ON public.audit_arguments USING gin (words);
CREATE INDEX "IDX_b5a9890824fef2a54e038ca74a" ON public.audit_unmoved USING btree (org_id, outcome, at) WHERE (outcome <> 'ok'::text);
CREATE INDEX "IDX_b74883f5884a42fd8496d389b2" ON public.api_tokens USING btree (user_id);
CREATE UNIQUE INDEX "IDX_b77ace532c6c61b9df996e935f" ON public.runs USING btree (user_id, project_id, kind, key) WHERE (kind <> 'turn'::text);
CREATE INDEX "IDX_bc27c18b7e92b67a1dcfddff7f" ON public.cards USING btree (expires_at) WHERE (run_id IS NULL);
CREATE INDEX "IDX_c060d90d252d33251780fed3af" ON public.listings USING btree (connector_id, content_hash);
CREATE INDEX "IDX_c6395369d5381d256dc9b864e2" ON public.cards USING btree (project_id, expires_at) WHERE ((awaits IS NOT NULL) AND (NOT spent));
CREATE INDEX "IDX_c73c74ea678d8e41619a81c6a2" ON public.listings USING btree (connector_id, attempted_at);
CREATE INDEX "IDX_c8d63251712e88a531d4aa740b" ON public.sso_requirements USING btree (holder_id);
CREATE INDEX "IDX_ca8196a4a2089f52f013a6b455" ON public.audit_unmoved USING btree (user_id, at);
CREATE UNIQUE INDEX "IDX_cc50d8709f1b78e9a0c6920984" ON public.scim_groups USING btree (org_id, name);
CREATE INDEX "IDX_cd67dc35893329d90c20498b7d" ON public.allowances USING btree (user_id);
CREATE INDEX "IDX_d15993f8952230f47d88d4d065" ON public.webhooks USING btree (org_id);
CREATE UNIQUE INDEX "IDX_d5ba70bd15eddcc40a88766e39" ON public.sso_providers USING btree (org_id);
CREATE UNIQUE INDEX "IDX_d6c00c89cf9ff83edcd847a1ad" ON public.sso_trials USING btree (user_id);
CREATE INDEX "IDX_d7fc6a9f1772386609cee90898" ON public.users USING btree (created_at) WHERE (kind = 'anonymous'::text);
CREATE INDEX "IDX_d99f541c9a6aa8e61e7ba0325d" ON public.tool_definitions USING btree (connector_id, name);
CREATE UNIQUE INDEX "IDX_e080e2158318918f60b2774253" ON public.cards USING btree (user_id, project_id, fingerprint) WHERE (NOT spent);
CREATE UNIQUE INDEX "IDX_e233051652837422dc6f6d13c8" ON public.users USING btree (org_id, sso_subject, sso_issuer) WHERE (sso_subject IS NOT NULL);
CREATE INDEX "IDX_e446ed94cdeda3fca8981f8bad" ON public.client_registrations USING btree (created_at) WHERE (used_at IS NULL);
CREATE INDEX "IDX_e6ceac6311aede7a94682aa220" ON public.client_authorizations USING btree (member_id);
CREATE UNIQUE INDEX "IDX_ed2b573572f5492db28008315d" ON public.tools USING btree (connector_id, path) WHERE holds_path;
CREATE INDEX "IDX_fab0943cd75e7b33bdcc65d4cd" ON public.runs USING btree (project_id, kind, created_at);
CREATE UNIQUE INDEX "IDX_fd91236daf210d5f0b52131cf1" ON public.users USING btree (org_id, kind, email);
CREATE INDEX "IDX_ff6a6af2b5ceb2b23d07ec286d" ON public.webhook_deliveries USING btree (webhook_id, created_at);
CREATE INDEX audit_records_tags ON ONLY public.audit_records USING gin (array_remove(ARRAY[uuid_hash_extended(project_id, uuid_hash_extended(org_id, (0)::bigint)), uuid_hash_extended(user_id, uuid_hash_extended(org_id, (1)::bigint)), uuid_hash_extended(run_id, uuid_hash_extended(org_id, (2)::bigint)), hashtextextended(target, uuid_hash_extended(org_id, (3)::bigint)), hashtextextended(actor, uuid_hash_extended(org_id, (4)::bigint)), hashtextextended(agent, uuid_hash_extended(org_id, (5)::bigint)), hashtextextended(customer, uuid_hash_extended(org_id, (6)::bigint)), hashtextextended(client, uuid_hash_extended(org_id, (7)::bigint)), hashtextextended(account, uuid_hash_extended(org_id, (8)::bigint)), hashtextextended(approved_by, uuid_hash_extended(org_id, (9)::bigint)), hashtextextended(action, uuid_hash_extended(org_id, (10)::bigint)), hashtextextended(connector, uuid_hash_extended(org_id, (11)::bigint)), hashtextextended(NULLIF(type, 'call'::text), uuid_hash_extended(org_id, (12)::bigint)), hashtextextended(NULLIF(decision, 'allow'::text), uuid_hash_extended(org_id, (13)::bigint)), hashtextextended(NULLIF(outcome, 'ok'::text), uuid_hash_extended(org_id, (14)::bigint)), hashtextextended(
CASE
    WHEN (outcome <> 'ok'::text) THEN 'failed'::text
    ELSE NULL::text
END, uuid_hash_extended(org_id, (15)::bigint))], NULL::bigint)) WITH (gin_pending_list_limit='512');
CREATE INDEX audit_records_2027_01_04_array_remove_idx ON ONLY public.audit_records_2027_01_04 USING gin (array_remove(ARRAY[uuid_hash_extended(project_id, uuid_hash_extended(org_id, (0)::bigint)), uuid_hash_extended(user_id, uuid_hash_extended(org_id, (1)::bigint)), uuid_hash_extended(run_id, uuid_hash_extended(org_id, (2)::bigint)), hashtextextended(target, uuid_hash_extended(org_id, (3)::bigint)), hashtextextended(actor, uuid_hash_extended(org_id, (4)::bigint)), hashtextextended(agent, uuid_hash_extended(org_id, (5)::bigint)), hashtextextended(customer, uuid_hash_extended(org_id, (6)::bigint)), hashtextextended(client, uuid_hash_extended(org_id, (7)::bigint)), hashtextextended(account, uuid_hash_extended(org_id, (8)::bigint)), hashtextextended(approved_by, uuid_hash_extended(org_id, (9)::bigint)), hashtextextended(action, uuid_hash_extended(org_id, (10)::bigint)), hashtextextended(connector, uuid_hash_extended(org_id, (11)::bigint)), hashtextextended(NULLIF(type, 'call'::text), uuid_hash_extended(org_id, (12)::bigint)), hashtextextended(NULLIF(decision, 'allow'::text), uuid_hash_extended(org_id, (13)::bigint)), hashtextextended(NULLIF(outcome, 'ok'::text), uuid_hash_extended(org_id, (14)::bigint)), hashtextextended(
CASE
    WHEN (outcome <> 'ok'::text) THEN 'failed'::text
    ELSE NULL::text
END, uuid_hash_extended(org_id, (15)::bigint))], NULL::bigint)) WITH (gin_pending_list_limit='512');
CREATE INDEX audit_records_2027_01_04_call_id_idx ON ONLY public.audit_records_2027_01_04 USING btree (call_id) WHERE (call_id IS NOT NULL);
CREATE INDEX audit_records_2027_01_04_rest_array_remove_idx ON public.audit_records_2027_01_04_rest USING gin (array_remove(ARRAY[uuid_hash_extended(project_id, uuid_hash_extended(org_id, (0)::bigint)), uuid_hash_extended(user_id, uuid_hash_extended(org_id, (1)::bigint)), uuid_hash_extended(run_id, uuid_hash_extended(org_id, (2)::bigint)), hashtextextended(target, uuid_hash_extended(org_id, (3)::bigint)), hashtextextended(actor, uuid_hash_extended(org_id, (4)::bigint)), hashtextextended(agent, uuid_hash_extended(org_id, (5)::bigint)), hashtextextended(customer, uuid_hash_extended(org_id, (6)::bigint)), hashtextextended(client, uuid_hash_extended(org_id, (7)::bigint)), hashtextextended(account, uuid_hash_extended(org_id, (8)::bigint)), hashtextextended(approved_by, uuid_hash_extended(org_id, (9)::bigint)), hashtextextended(action, uuid_hash_extended(org_id, (10)::bigint)), hashtextextended(connector, uuid_hash_extended(org_id, (11)::bigint)), hashtextextended(NULLIF(type, 'call'::text), uuid_hash_extended(org_id, (12)::bigint)), hashtextextended(NULLIF(decision, 'allow'::text), uuid_hash_extended(org_id, (13)::bigint)), hashtextextended(NULLIF(outcome, 'ok'::text), uuid_hash_extended(org_id, (14)::bigint)), hashtextextended(
CASE
    WHEN (outcome <> 'ok'::text) THEN 'failed'::text
    ELSE NULL::text
END, uuid_hash_extended(org_id, (15)::bigint))], NULL::bigint)) WITH (gin_pending_list_limit='512');
CREATE INDEX audit_records_2027_01_04_rest_call_id_idx ON public.audit_records_2027_01_04_rest USING btree (call_id) WHERE (call_id IS NOT NULL);
CREATE INDEX audit_records_other_array_remove_idx ON public.audit_records_other USING gin (array_remove(ARRAY[uuid_hash_extended(project_id, uuid_hash_extended(org_id, (0)::bigint)), uuid_hash_extended(user_id, uuid_hash_extended(org_id, (1)::bigint)), uuid_hash_extended(run_id, uuid_hash_extended(org_id, (2)::bigint)), hashtextextended(target, uuid_hash_extended(org_id, (3)::bigint)), hashtextextended(actor, uuid_hash_extended(org_id, (4)::bigint)), hashtextextended(agent, uuid_hash_extended(org_id, (5)::bigint)), hashtextextended(customer, uuid_hash_extended(org_id, (6)::bigint)), hashtextextended(client, uuid_hash_extended(org_id, (7)::bigint)), hashtextextended(account, uuid_hash_extended(org_id, (8)::bigint)), hashtextextended(approved_by, uuid_hash_extended(org_id, (9)::bigint)), hashtextextended(action, uuid_hash_extended(org_id, (10)::bigint)), hashtextextended(connector, uuid_hash_extended(org_id, (11)::bigint)), hashtextextended(NULLIF(type, 'call'::text), uuid_hash_extended(org_id, (12)::bigint)), hashtextextended(NULLIF(decision, 'allow'::text), uuid_hash_extended(org_id, (13)::bigint)), hashtextextended(NULLIF(outcome, 'ok'::text), uuid_hash_extended(org_id, (14)::bigint)), hashtextextended(
CASE
    WHEN (outcome <> 'ok'::text) THEN 'failed'::text
    ELSE NULL::text
END, uuid_hash_extended(org_id, (15)::bigint))], NULL::bigint)) WITH (gin_pending_list_limit='512');
CREATE INDEX audit_records_other_call_id_idx ON public.audit_records_other USING btree (call_id) WHERE (call_id IS NOT NULL);
CREATE INDEX audit_unmoved_actor ON public.audit_unmoved USING btree (org_id, actor, at);
CREATE INDEX audit_unmoved_agent ON public.audit_unmoved USING btree (org_id, agent, at);
CREATE INDEX audit_unmoved_connector ON public.audit_unmoved USING btree (org_id, connector, at) WHERE (connector IS NOT NULL);
CREATE INDEX audit_unmoved_customer ON public.audit_unmoved USING btree (org_id, customer, at) WHERE (customer IS NOT NULL);
CREATE INDEX audit_unmoved_target ON public.audit_unmoved USING btree (org_id, target, at);
CREATE UNIQUE INDEX registrations_current ON public.registrations USING btree (connector_id) WHERE (status = 'current'::text);
ALTER INDEX public.audit_records_tags ATTACH PARTITION public.audit_records_2027_01_04_array_remove_idx;
ALTER INDEX public."IDX_7e46668c6f2e14391b0ab8163f" ATTACH PARTITION public.audit_records_2027_01_04_call_id_idx;
ALTER INDEX public.audit_records_pkey ATTACH PARTITION public.audit_records_2027_01_04_pkey;
ALTER INDEX public.audit_records_2027_01_04_array_remove_idx ATTACH PARTITION public.audit_records_2027_01_04_rest_array_remove_idx;
ALTER INDEX public.audit_records_2027_01_04_call_id_idx ATTACH PARTITION public.audit_records_2027_01_04_rest_call_id_idx;
ALTER INDEX public.audit_records_2027_01_04_pkey ATTACH PARTITION public.audit_records_2027_01_04_rest_pkey;
ALTER INDEX public.audit_records_tags ATTACH PARTITION public.audit_records_other_array_remove_idx;
ALTER INDEX public."IDX_7e46668c6f2e14391b0ab8163f" ATTACH PARTITION public.audit_records_other_call_id_idx;
ALTER INDEX public.audit_records_pkey ATTACH PARTITION public.audit_records_other_pkey;
CREATE TRIGGER refuse_ctid BEFORE DELETE ON public.audit_records FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ctid();
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "FK_05bd17ba16ae2b6335772ee6bc3" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT "FK_085d540d9f418cfbdc7bd55bb19" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "FK_0a13270cd3101fd16b8000e00d4" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "FK_0a515670f7a7868f68da1ce49be" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT "FK_0a736b651bbe1628cf4f7e561e9" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.whole_results
    ADD CONSTRAINT "FK_1018578ef08a787adb57bf2756b" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_116e0228e735b86128438370e90" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "FK_184b79989b9f717ded31c16c7fa" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_1c54b595af68cc3870b651e11c9" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT "FK_1c5af174951264d43e58af86faa" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.users
    ADD CONSTRAINT "FK_22b2bcb031a944b0859d5afd0b2" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT "FK_259c317edf467a3876e6c00a5c7" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_29573228181b0478cba1c0a9fb5" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "FK_29f1d50f0c56521be9ef07fef24" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.digest_keys
    ADD CONSTRAINT "FK_3d9cef1a122fbcc36a763241f4f" FOREIGN KEY (id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "FK_3f1539dda02eba4738ac5859ded" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_47203178d5b39899d7cd78abb30" FOREIGN KEY (registration_id) REFERENCES public.registrations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sso_requirements
    ADD CONSTRAINT "FK_47474091b4d0d63370dad78cc38" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.catalogs
    ADD CONSTRAINT "FK_4f57ba8954c57f3c4ba7f895e35" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT "FK_501eb48e321a0f302707ec42aa3" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_changes
    ADD CONSTRAINT "FK_568fb33055ac81a908c1d3fee39" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.hidden_tools
    ADD CONSTRAINT "FK_5718ed099fc9431bf04191d2c41" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.approval_links
    ADD CONSTRAINT "FK_6886b544a18f5a9e778608c8a0b" FOREIGN KEY (card_id) REFERENCES public.cards(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY public.audit_arguments
    ADD CONSTRAINT "FK_7c995a2528c22075f3fa3e0c655" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_80579dca7757ced746debfd28f7" FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT "FK_8085a2d3a97a5c160a42b32d5b2" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT "FK_823ba2232f312d7e1a8e6f40a45" FOREIGN KEY (issued_by) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.project_admins
    ADD CONSTRAINT "FK_864befed89c52e53d7d5a1486f1" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT "FK_877e8bcffb46e56be6c4baa4f56" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT "FK_8b545b4c86913152b9da6e04b08" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT "FK_8f93ace4775d6e5fbfbce0f8396" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "FK_946390b9024aba22cd1c1621430" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.memories
    ADD CONSTRAINT "FK_94d0e68b114888057511642c848" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tool_definitions
    ADD CONSTRAINT "FK_9a61b27d824fbb3ab9f51a46353" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.scim_users
    ADD CONSTRAINT "FK_9d78f0d4200c815ba5ae77fe77e" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT "FK_9f16876c6b675f1f683e604b511" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT "FK_9f78c168a06314a987cf3bd401c" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_keys
    ADD CONSTRAINT "FK_a023e7f5d7e073414aac3324416" FOREIGN KEY (id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhook_deliveries
    ADD CONSTRAINT "FK_a0286aeb96db651efd1ae2966f2" FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.audit_arguments
    ADD CONSTRAINT "FK_a0bfb18ed13ac7f12eb1430ccc4" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_ac32bd91308d29640e27c9a3ab5" FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_b74883f5884a42fd8496d389b25" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.scim_groups
    ADD CONSTRAINT "FK_b98f7edefbec79529f253057273" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listing_contents
    ADD CONSTRAINT "FK_ba0b0e92615344f44f96e9cca02" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.variables
    ADD CONSTRAINT "FK_bef728c562ad66bbea8c63951d0" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.scim_users
    ADD CONSTRAINT "FK_c3073abd55c09b51fb5873ef040" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sso_requirements
    ADD CONSTRAINT "FK_c8d63251712e88a531d4aa740b6" FOREIGN KEY (holder_id) REFERENCES public.users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.allowances
    ADD CONSTRAINT "FK_cd67dc35893329d90c20498b7d8" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT "FK_cf51244ab73113de767e90de22a" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT "FK_d15993f8952230f47d88d4d0653" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT "FK_d1b7ab7b66445341b53d294638e" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sso_providers
    ADD CONSTRAINT "FK_d5ba70bd15eddcc40a88766e396" FOREIGN KEY (org_id) REFERENCES public.organisations(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sso_trials
    ADD CONSTRAINT "FK_d6c00c89cf9ff83edcd847a1ad2" FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT "FK_e156b298c20873e14c362e789bf" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_authorizations
    ADD CONSTRAINT "FK_e6ceac6311aede7a94682aa2201" FOREIGN KEY (member_id) REFERENCES public.users(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.resources
    ADD CONSTRAINT "FK_e9b8266cbfbd6a692a205efaa8f" FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.consents
    ADD CONSTRAINT "FK_f7e7ef1a3cd4317528a49e54d94" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT "FK_fc0c91a31e63e72bca732e183ef" FOREIGN KEY (connector_id) REFERENCES public.resources(id) ON DELETE CASCADE;
