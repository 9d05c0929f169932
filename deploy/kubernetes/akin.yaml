# One server that owns a catalogue. Push the image to your registry and name it below, then:
#   kubectl create secret generic akin --from-literal=token="$(openssl rand -hex 24)"
#   kubectl apply -f deploy/kubernetes/akin.yaml
apiVersion: v1
kind: Service
metadata:
  name: akin
spec:
  selector:
    app: akin
  ports:
    - {name: grpc, port: 50051, appProtocol: grpc}
    - {name: http, port: 8080}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: akin
spec:
  serviceName: akin
  replicas: 1
  selector:
    matchLabels:
      app: akin
  template:
    metadata:
      labels:
        app: akin
    spec:
      # Kubernetes would otherwise set variables named after every service, some of them AKIN_.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: akin
          image: akin:0.2.0
          env:
            - name: AKIN_TOKEN
              valueFrom:
                secretKeyRef: {name: akin, key: token}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
          startupProbe:
            grpc: {port: 50051}
            periodSeconds: 2
            failureThreshold: 600
          readinessProbe:
            grpc: {port: 50051}
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: catalogue, mountPath: /data}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {}}
  volumeClaimTemplates:
    # A block device: a catalogue cannot be written on NFS or SMB.
    - metadata:
        name: catalogue
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
