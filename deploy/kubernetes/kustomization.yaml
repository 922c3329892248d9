# Set the image and the host names (here and in ingress.yaml), make the two secrets that
# docs/operations.md describes, then: kubectl apply --kustomize deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [control-plane.yaml, runtime.yaml, ingress.yaml]
images:
  - { name: gangway, newName: gangway, newTag: 0.1.0 }
configMapGenerator:
  - name: gangway
    literals:
      - GANGWAY_PUBLIC_URL=https://gangway.example.com
      - GANGWAY_RUNTIME_URL=https://runtime.gangway.example.com
      - GANGWAY_CONTROL_PLANE_URL=http://gangway-control-plane
      - GANGWAY_TRUSTED_PROXIES=1
