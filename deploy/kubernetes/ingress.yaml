# The controller must stream replies unbuffered, allow 4 MiB bodies, and never retry a POST.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gangway
spec:
  tls:
    - hosts: [gangway.example.com, runtime.gangway.example.com]
      secretName: gangway-tls
  rules:
    - host: gangway.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: gangway-control-plane, port: { name: http } }
    - host: runtime.gangway.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: gangway-runtime, port: { name: http } }
