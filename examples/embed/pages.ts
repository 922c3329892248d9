function page(assistant: string): string {
  return `<!doctype html>
<html lang="en">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Harbor</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/host.css">
  <header>
    <strong>Harbor</strong>
    <nav><a href="/">One script tag</a> <a href="/use-chat">Your own useChat</a></nav>
  </header>
  <main>
    <h1>A product with an assistant</h1>
    <p>This page is on another site than Gangway, and knows its own users. Ask about your open issues.</p>
  </main>
  <aside id="assistant" aria-label="Assistant">${assistant}</aside>
</html>`;
}

export function scriptTagPage({
  url,
  org,
  project,
}: Record<'url' | 'org' | 'project', string>): string {
  return page(`
    <script src="${url}/embed.js"
      data-org="${org}" data-project="${project}" data-token-url="/api/gangway-token"
      data-color-scheme="light" data-accent="#5b46c9" data-radius="6px"></script>`);
}

export const useChatPage = page('<script type="module" src="/use-chat.js"></script>');
