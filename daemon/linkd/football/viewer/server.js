/**
 * @param {string} route
 * @param {unknown} [body]
 */
export async function ask(route, body) {
  const response = await fetch(`/v1/football/${route}`, {
    headers: { "X-Linkd": "1" },
    ...(body === undefined ? {} : { method: "POST", body: JSON.stringify(body) }),
  }).catch(() => {
    throw new Error("linkd has stopped. Run linkd football watch again.");
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response;
}
