export const programs: Record<string, () => string | undefined>;
export function findProgram(names: string[], extraFolders?: string[]): string | undefined;
export function missingPrograms(): string[];
export function installHint(names: string[], platform?: string): string;
