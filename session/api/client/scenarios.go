package client

import (
	"context"

	"canvass/session/api"
	"canvass/survey/scenario"
)

func (b *backend) StartDiscovery(ctx context.Context, req api.DiscoveryRequest) (api.Run, error) {
	return b.started(call[api.Run](ctx, b.request(api.RouteStartDiscovery).with(req)))
}

func (b *backend) StartTest(ctx context.Context, req api.TestRequest) (api.Run, error) {
	return b.started(call[api.Run](ctx, b.request(api.RouteStartTest).with(req)))
}

func (b *backend) Regressions(ctx context.Context) ([]scenario.Edge, error) {
	return list[scenario.Edge](ctx, b.request(api.RouteRegressions))
}

func (b *backend) StartRegressions(ctx context.Context, req api.RegressionRequest) (api.Run, error) {
	return b.started(call[api.Run](ctx, b.request(api.RouteStartRegressions).with(req)))
}

func (b *backend) AcceptRegression(ctx context.Context, edgeID string) (scenario.Edge, error) {
	return call[scenario.Edge](ctx, b.request(api.RouteAcceptRegression, edgeID))
}

func (b *backend) DeleteRegression(ctx context.Context, edgeID string) error {
	return b.request(api.RouteDeleteRegression, edgeID).do(ctx)
}
