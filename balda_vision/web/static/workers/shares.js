// A service worker's part in a share. js/installed/shares.js is the page's.

const SHARED_CACHE = "shared";

/**
 * Leave the shared form where the page will find it, and open the page.
 * @param {Request} request
 */
export async function takeShare(request) {
  const form = await request.arrayBuffer().catch(() => null);
  const headers = { "Content-Type": request.headers.get("Content-Type") ?? "" };
  let outcome = "";
  try {
    const cache = await caches.open(SHARED_CACHE);
    await cache.delete(request.url); // Or an earlier share could be taken for this one.
    await cache.put(request.url, new Response(form, { headers }));
  } catch {
    outcome = "=no-room";
  }
  return Response.redirect(new URL(`./?shared${outcome}`, request.url), 303);
}
