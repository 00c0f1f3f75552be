// A service worker's part in a share. js/installed/shares.js is the page's.

const SHARED_CACHE = "shared";

/**
 * Leave the shared form where the page will find it, and open the page.
 * @param {Request} request
 */
export async function takeShare(request) {
  const form = await request.formData().catch(() => new FormData());
  let outcome = "";
  try {
    const cache = await caches.open(SHARED_CACHE);
    await cache.delete(request.url); // Or an earlier share could be taken for this one.
    await cache.put(request.url, new Response(form));
  } catch {
    outcome = "=no-room";
  }
  return Response.redirect(new URL(`./?shared${outcome}`, request.url), 303);
}
