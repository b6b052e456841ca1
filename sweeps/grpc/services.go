package main

import (
	"reflect"

	"cloud.google.com/go/cloudtasks/apiv2/cloudtaskspb"
	"cloud.google.com/go/container/apiv1/containerpb"
	"cloud.google.com/go/datastore/apiv1/datastorepb"
	"cloud.google.com/go/firestore/apiv1/firestorepb"
	"cloud.google.com/go/iam/apiv1/iampb"
	"cloud.google.com/go/kms/apiv1/kmspb"
	"cloud.google.com/go/logging/apiv2/loggingpb"
	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"cloud.google.com/go/monitoring/apiv3/v2/monitoringpb"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"cloud.google.com/go/run/apiv2/runpb"
	"cloud.google.com/go/scheduler/apiv1/schedulerpb"
	"cloud.google.com/go/secretmanager/apiv1/secretmanagerpb"
	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc/channelz/grpc_channelz_v1"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/reflect/protoreflect"

	// The sweep's own output imports these, which must stay in go.mod.
	_ "github.com/mcpgraft/mcpgraft/serve/gen"
	_ "github.com/mcpgraft/mcpgraft/serve/protobuf"
)

// A service is a public one, with the Go type of its client.
type service struct {
	name   protoreflect.FullName
	client reflect.Type
}

var services = []service{
	{"etcdserverpb.KV", reflect.TypeFor[etcdserverpb.KVClient]()},
	{"etcdserverpb.Lease", reflect.TypeFor[etcdserverpb.LeaseClient]()},
	{"etcdserverpb.Cluster", reflect.TypeFor[etcdserverpb.ClusterClient]()},
	{"etcdserverpb.Maintenance", reflect.TypeFor[etcdserverpb.MaintenanceClient]()},
	{"etcdserverpb.Auth", reflect.TypeFor[etcdserverpb.AuthClient]()},
	{"grpc.health.v1.Health", reflect.TypeFor[grpc_health_v1.HealthClient]()},
	{"grpc.channelz.v1.Channelz", reflect.TypeFor[grpc_channelz_v1.ChannelzClient]()},
	{"google.cloud.tasks.v2.CloudTasks", reflect.TypeFor[cloudtaskspb.CloudTasksClient]()},
	{"google.container.v1.ClusterManager", reflect.TypeFor[containerpb.ClusterManagerClient]()},
	{"google.datastore.v1.Datastore", reflect.TypeFor[datastorepb.DatastoreClient]()},
	{"google.firestore.v1.Firestore", reflect.TypeFor[firestorepb.FirestoreClient]()},
	{"google.iam.v1.IAMPolicy", reflect.TypeFor[iampb.IAMPolicyClient]()},
	{"google.cloud.kms.v1.KeyManagementService", reflect.TypeFor[kmspb.KeyManagementServiceClient]()},
	{"google.logging.v2.LoggingServiceV2", reflect.TypeFor[loggingpb.LoggingServiceV2Client]()},
	{"google.longrunning.Operations", reflect.TypeFor[longrunningpb.OperationsClient]()},
	{"google.monitoring.v3.MetricService", reflect.TypeFor[monitoringpb.MetricServiceClient]()},
	{"google.pubsub.v1.Subscriber", reflect.TypeFor[pubsubpb.SubscriberClient]()},
	{"google.cloud.run.v2.Services", reflect.TypeFor[runpb.ServicesClient]()},
	{"google.cloud.scheduler.v1.CloudScheduler", reflect.TypeFor[schedulerpb.CloudSchedulerClient]()},
	{"google.cloud.secretmanager.v1.SecretManagerService", reflect.TypeFor[secretmanagerpb.SecretManagerServiceClient]()},
}
