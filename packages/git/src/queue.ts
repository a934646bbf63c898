const lastJobs = new Map<string, Promise<unknown>>();

/** Runs the jobs that share a key one after another. */
export async function inTurn<T>(key: string, job: () => Promise<T>): Promise<T> {
  const result = (lastJobs.get(key) ?? Promise.resolve()).then(job, job);
  lastJobs.set(key, result);
  try {
    return await result;
  } finally {
    if (lastJobs.get(key) === result) lastJobs.delete(key);
  }
}
