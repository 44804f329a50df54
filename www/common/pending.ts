/** The requests that a worker has yet to answer. */
export class Pending {
  private readonly waiting = new Map<
    number,
    { resolve(answer: unknown): void; reject(error: Error): void }
  >();
  private lastId = 0;

  /** `post` sends the request under its id. */
  add(post: (id: number) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      post(++this.lastId);
      this.waiting.set(this.lastId, { resolve, reject });
    });
  }

  resolve(id: number, answer: unknown): void {
    this.waiting.get(id)?.resolve(answer);
    this.waiting.delete(id);
  }

  reject(id: number, error: Error): void {
    this.waiting.get(id)?.reject(error);
    this.waiting.delete(id);
  }

  rejectAll(error: Error): void {
    for (const id of this.waiting.keys()) this.reject(id, error);
  }
}
