package model

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"canvass/session/api"
)

// The APIs that a server may speak.
const (
	Responses       = "responses"
	ChatCompletions = "chat"
)

const (
	defaultModel  = "openai/gpt-5.6-luna"
	defaultEffort = "medium"
	// noEffort leaves reasoning out of requests, for a model that has none.
	noEffort = "off"

	openAIHost     = "api.openai.com"
	gatewayHost    = "ai-gateway.vercel.sh"
	openRouterHost = "openrouter.ai"
)

// Settings are a user's choices, all optional.
type Settings struct {
	Name      string `toml:"name"`
	BaseURL   string `toml:"base_url"`
	APIKey    string `toml:"api_key"`
	API       string `toml:"api"`
	Reasoning string `toml:"reasoning"`
}

// NotConfigured returns the error that says how to set a model.
func NotConfigured() error {
	return api.Errorf(api.ModelNotConfigured, "No model is set. Set one of these, then start canvass again:\n"+
		"Hosted: OPENAI_API_KEY, AI_GATEWAY_API_KEY or OPENROUTER_API_KEY\n"+
		"Local: OPENAI_BASE_URL, and CANVASS_MODEL for the model's name")
}

// New returns the model that the environment and then the settings choose, or
// NotConfigured. It sends nothing.
func New(s Settings, getenv func(string) string) (Model, error) {
	base, key, err := endpoint(s, getenv)
	if err != nil {
		return nil, err
	}
	host := base.Hostname()
	c := &client{host: base.Host, name: cmp.Or(getenv("CANVASS_MODEL"), s.Name, defaultModel), options: connection(base.String(), key)}
	if host == openAIHost {
		c.name = strings.TrimPrefix(c.name, "openai/")
	}
	choice := cmp.Or(getenv("CANVASS_MODEL_API"), s.API)
	if choice == "" && slices.Contains([]string{openAIHost, gatewayHost, openRouterHost}, host) {
		choice = Responses
	}
	effort := cmp.Or(getenv("CANVASS_REASONING"), s.Reasoning)
	switch choice {
	case Responses:
		c.protocol, c.effort = responses{}, cmp.Or(effort, defaultEffort)
	case ChatCompletions, "":
		// Most servers on this API refuse an effort for a model that does not reason.
		c.protocol, c.effort = completions{}, effort
	default:
		return nil, fmt.Errorf("the model's API must be %q or %q, not %q", Responses, ChatCompletions, choice)
	}
	if c.effort == noEffort {
		c.effort = ""
	}
	return c, nil
}

// endpoint pairs a server with the key that was given for it, so that one
// provider's key never reaches another.
func endpoint(s Settings, getenv func(string) string) (base *url.URL, key string, err error) {
	openAIKey, gatewayKey, routerKey := getenv("OPENAI_API_KEY"), getenv("AI_GATEWAY_API_KEY"), getenv("OPENROUTER_API_KEY")
	var address string
	switch {
	case getenv("OPENAI_BASE_URL") != "":
		address, key = getenv("OPENAI_BASE_URL"), openAIKey
		if address == s.BaseURL {
			key = cmp.Or(key, s.APIKey)
		}
	case s.BaseURL != "":
		address, key = s.BaseURL, s.APIKey
	case openAIKey != "":
		address = "https://" + openAIHost + "/v1"
	case gatewayKey != "":
		address = "https://" + gatewayHost + "/v1"
	case routerKey != "":
		address = "https://" + openRouterHost + "/api/v1"
	case s.APIKey != "":
		address, key = "https://"+openAIHost+"/v1", s.APIKey
	default:
		return nil, "", NotConfigured()
	}
	base, err = url.Parse(strings.TrimSpace(address))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, "", fmt.Errorf("the model's base URL must look like http://localhost:11434/v1, not %q", address)
	}
	switch base.Hostname() {
	case openAIHost:
		key = cmp.Or(openAIKey, key)
	case gatewayHost:
		key = cmp.Or(gatewayKey, key)
	case openRouterHost:
		key = cmp.Or(routerKey, key)
	}
	if key != "" && base.Scheme == "http" && isPublic(base.Hostname()) {
		return nil, "", fmt.Errorf("the model's key will not be sent to %s over plain HTTP; use https, or unset the key", base.Host)
	}
	return base, strings.TrimSpace(key), nil
}

// isPublic reports whether a host is beyond this machine and its own network.
func isPublic(host string) bool {
	if ip := net.ParseIP(host); ip != nil {
		return !ip.IsLoopback() && !ip.IsPrivate() && !ip.IsUnspecified()
	}
	dot := strings.LastIndexByte(host, '.')
	return dot >= 0 && !slices.Contains([]string{".local", ".localhost", ".internal", ".lan"}, host[dot:])
}
