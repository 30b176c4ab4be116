import { ReadError } from './error.ts';

/**
 * Awaits `reading`, and names the cause if it fails because one of its files is no longer as it was picked. Browsers
 * report that as a network error.
 */
export async function unlessChanged<T>(files: File[], reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    for (const file of files) {
      const probe = file.size > 0 ? file.slice(0, 1) : file;
      await probe.arrayBuffer().catch(() => {
        throw new ReadError(`${file.name} has been changed, moved or deleted since it was chosen. Open it again.`);
      });
    }
    throw error;
  }
}
