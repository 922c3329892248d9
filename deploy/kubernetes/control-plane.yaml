apiVersion: apps/v1
kind: Deployment
metadata:
  name: gangway-control-plane
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: gangway
      app.kubernetes.io/component: control-plane
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # Service links would add variables named GANGWAY_RUNTIME_PORT and the like.
      enableServiceLinks: false
      # The pause before the stop, then drain_seconds, then a margin.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      containers:
        - name: control-plane
          image: gangway
          args: [control-plane]
          envFrom:
            - configMapRef: { name: gangway }
            - secretRef: { name: gangway-runtime }
            - secretRef: { name: gangway-store }
          ports:
            - { name: http, containerPort: 7400 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 3
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: gangway-control-plane
spec:
  selector:
    app.kubernetes.io/name: gangway
    app.kubernetes.io/component: control-plane
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gangway-control-plane
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: gangway
      app.kubernetes.io/component: control-plane
