# Types for the console's GraphQL operations. Paths start at the repository's root.
schema: apps/control-plane/schema.generated.graphql
documents: apps/web/src/console/**/*.graphql
generates:
  apps/web/src/console/generated/operations.ts:
    plugins: [typescript-operations, typed-document-node]
    config:
      # Plain strings, so that the browser needs no GraphQL parser.
      documentMode: string
      useTypeImports: true
      strictScalars: true
      scalars: { ID: string, DateTime: string, JSON: unknown }
