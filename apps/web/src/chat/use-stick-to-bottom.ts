import { useEffect, useRef, useState, type RefObject } from 'react';

const slackPx = 40;

interface StickToBottom {
  scrollerRef: RefObject<HTMLDivElement | null>;
  atBottom: boolean;
  scrollToBottom(): void;
}

/** Follows growing content, until the reader scrolls up or opens something to read it. */
export function useStickToBottom(enabled: boolean): StickToBottom {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [atBottom, setAtBottom] = useState(true);

  function scrollToBottom(): void {
    following.current = true;
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }

  useEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller || !enabled) return;
    let lastTop = scroller.scrollTop;
    const measure = (): void => {
      const near = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slackPx;
      if (near) following.current = true;
      else if (scroller.scrollTop < lastTop) following.current = false;
      lastTop = scroller.scrollTop;
      setAtBottom(following.current);
    };
    const observer = new ResizeObserver(() => {
      if (following.current) scroller.scrollTo({ top: scroller.scrollHeight });
      measure();
    });
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild!);

    const listening = new AbortController();
    scroller.addEventListener('scroll', measure, { signal: listening.signal });
    scroller.addEventListener(
      'click',
      ({ target }) => {
        if ((target as Element).closest('summary')) following.current = false;
      },
      { signal: listening.signal },
    );
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [enabled]);

  return { scrollerRef, atBottom, scrollToBottom };
}
