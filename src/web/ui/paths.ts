/** Routes that both the game and the studio read. */
export const iconUrl = (name: string) => `/api/icons/${encodeURIComponent(name)}.svg`;

export function oddsPath({ type, near }: { type: string; near?: number | undefined }): string {
  return `/api/packs/${encodeURIComponent(type)}/odds${near ? `?near=${near}` : ''}`;
}
