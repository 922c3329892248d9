// The server of sdk-server.ts, on the official Go SDK. Its arguments are a port and a mode.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"path"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type addends struct {
	A int64 `json:"a"`
	B int64 `json:"b"`
}

type total struct {
	Sum int64 `json:"sum"`
}

func giving(content mcp.Content) (*mcp.CallToolResult, any, error) {
	return &mcp.CallToolResult{Content: []mcp.Content{content}}, nil, nil
}

func addTools(server *mcp.Server) {
	mcp.AddTool(server, &mcp.Tool{Name: "add", Description: "Adds two numbers."},
		func(_ context.Context, _ *mcp.CallToolRequest, in addends) (*mcp.CallToolResult, total, error) {
			return nil, total{in.A + in.B}, nil
		})
	mcp.AddTool(server, &mcp.Tool{Name: "count", Description: "Reports its progress."},
		func(ctx context.Context, call *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
			for _, step := range []float64{1, 2} {
				progress := &mcp.ProgressNotificationParams{ProgressToken: call.Params.GetProgressToken(), Progress: step, Total: 2}
				if err := call.Session.NotifyProgress(ctx, progress); err != nil {
					return nil, nil, err
				}
			}
			return giving(&mcp.TextContent{Text: "counted"})
		})
	mcp.AddTool(server, &mcp.Tool{Name: "fail", Description: "Always fails."},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return nil, nil, errors.New("out of paper")
		})
	mcp.AddTool(server, &mcp.Tool{Name: "touch", Description: "Says that the index has changed."},
		func(ctx context.Context, _ *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
			if err := server.ResourceUpdated(ctx, &mcp.ResourceUpdatedNotificationParams{URI: "note://index"}); err != nil {
				return nil, nil, err
			}
			return giving(&mcp.TextContent{Text: "touched"})
		})
	mcp.AddTool(server, &mcp.Tool{Name: "find_note", Description: "Links to a note."},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			return giving(&mcp.ResourceLink{URI: "note://by-name/plan", Name: "plan"})
		})
}

func reading(text func(uri string) string) mcp.ResourceHandler {
	return func(_ context.Context, read *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		uri := read.Params.URI
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: "text/plain", Text: text(uri)}}}, nil
	}
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, &mcp.ServerOptions{
		SubscribeHandler:   func(context.Context, *mcp.SubscribeRequest) error { return nil },
		UnsubscribeHandler: func(context.Context, *mcp.UnsubscribeRequest) error { return nil },
		CompletionHandler: func(_ context.Context, ask *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
			return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{Values: []string{ask.Params.Argument.Value + "an"}}}, nil
		},
	})
	addTools(server)
	server.AddResource(&mcp.Resource{URI: "note://index", Name: "index"},
		reading(func(string) string { return "plan" }))
	server.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: "note://by-name/{name}", Name: "note"},
		reading(func(uri string) string { return "The note " + path.Base(uri) + "." }))
	server.AddPrompt(&mcp.Prompt{Name: "greet", Arguments: []*mcp.PromptArgument{{Name: "name", Required: true}}},
		func(_ context.Context, get *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			text := &mcp.TextContent{Text: "Greet " + get.Params.Arguments["name"] + "."}
			return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: text}}}, nil
		})

	options := &mcp.StreamableHTTPOptions{Stateless: os.Args[2] == "stateless"}
	http.Handle("/mcp", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
	http.HandleFunc("/ready", func(http.ResponseWriter, *http.Request) {})
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Args[1], nil))
}
