import { toast } from "../widgets/toast.js";

/**
 * Puts a command that makes the same request on the clipboard.
 * @param {URL} url which has no quotation mark or dollar sign left in it, so double quotes are safe in every shell
 * @param {import("../../common/types.js").Rights} rights
 */
export async function copyAsCurl(url, rights) {
  const token = rights.token_required && rights.can_write ? ' -H "Authorization: Bearer $HINDSIGHT_TOKEN"' : "";
  const command = `curl${token} "${url}"`;
  try {
    await navigator.clipboard.writeText(command);
    toast(`Copied: ${command}`);
  } catch {
    // Browsers deny clipboard access to a page that came over plain HTTP from another machine.
    prompt("Copy this command", command);
  }
}
