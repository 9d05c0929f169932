# Analyses /music/tracks.csv in 100 shards, 20 at a time, into /parts. Name your image and two
# volume claims that every node can mount, then:
#   kubectl apply -f deploy/kubernetes/extract.yaml
#   kubectl wait --for=condition=complete --timeout=24h job/akin-extract
# and run `akin merge /parts` where the catalogue is. Needs Kubernetes 1.29 or later.
apiVersion: batch/v1
kind: Job
metadata:
  name: akin-extract
spec:
  completionMode: Indexed
  completions: 100  # The same number stands in --shard, below.
  parallelism: 20
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      # Kubernetes would otherwise set variables named after every service, some of them AKIN_.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: extract
          image: akin:0.2.0
          args:
            - extract
            - /music/tracks.csv
            - --shard=$(JOB_COMPLETION_INDEX)/100
            - --output=/parts/$(JOB_COMPLETION_INDEX).part
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 2Gi}  # akin shares these out among its decoders.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: music, mountPath: /music, readOnly: true}
            - {name: parts, mountPath: /parts}
      volumes:
        - name: music
          persistentVolumeClaim: {claimName: music, readOnly: true}
        - name: parts
          persistentVolumeClaim: {claimName: akin-parts}
