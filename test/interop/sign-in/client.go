// Signs in with the official Go client and calls whoami. Arguments: the server's URL, the redirect.
// It prints the address to visit, and reads the one that the browser ended at.
package main

import (
	"context"
	"fmt"
	"log"
	"net/url"
	"os"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func visit(_ context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	fmt.Fprintln(os.Stderr, args.URL)
	var ended string
	must(fmt.Scanln(&ended))
	answer := must(url.Parse(ended)).Query()
	return &auth.AuthorizationResult{
		Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss"),
	}, nil
}

func main() {
	ctx, server, redirect := context.Background(), os.Args[1], os.Args[2]
	metadata := &oauthex.ClientRegistrationMetadata{ClientName: "Go", RedirectURIs: []string{redirect}}
	handler := must(auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		RedirectURL:                     redirect,
		AuthorizationCodeFetcher:        visit,
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: metadata},
	}))
	client := mcp.NewClient(&mcp.Implementation{Name: "Go", Version: "1"}, nil)
	transport := &mcp.StreamableClientTransport{Endpoint: server, OAuthHandler: handler}
	session := must(client.Connect(ctx, transport, nil))
	defer session.Close()
	result := must(session.CallTool(ctx, &mcp.CallToolParams{Name: "whoami"}))
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
}
