import regular from '@expo-google-fonts/roboto-condensed/400Regular/RobotoCondensed_400Regular.ttf?inline';
import bold from '@expo-google-fonts/roboto-condensed/700Bold/RobotoCondensed_700Bold.ttf?inline';

function bytesOf(dataUrl: string): Uint8Array {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Inlined by the build, so that printing needs no file system. Its licence is docs/font-licence.txt. */
export const builtInFont = { regular: bytesOf(regular), bold: bytesOf(bold) };
