import { useEffect, useState } from "preact/hooks";

/** A page and its state live after the `#`, so that any static server can serve the site from any path. */
export interface Route {
  page: string;
  query: URLSearchParams;
}

export function readRoute(): Route {
  const [page, query] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, query: new URLSearchParams(query) };
}

export function routeHash({ page, query }: Route): string {
  const search = query.toString();
  return `#/${page}${search && `?${search}`}`;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const follow = (): void => setRoute(readRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
