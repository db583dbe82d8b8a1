// The office's answers. Requests go one at a time and in order, so that each change starts from the one before.

export class Server {
  #queue = Promise.resolve();
  #waiting = 0;
  #csrf;

  constructor(csrf) {
    this.#csrf = csrf;
    addEventListener("beforeunload", (event) => this.busy && event.preventDefault());
  }

  get busy() {
    return this.#waiting > 0;
  }

  // Resolves once the tasks that wait now are done.
  get settled() {
    return this.#queue;
  }

  // Runs a task once those before it are done.
  inTurn(task) {
    this.#waiting += 1;
    const done = this.#queue.then(task).finally(() => (this.#waiting -= 1));
    this.#queue = done.catch(() => {});
    return done;
  }

  get(route, fields = {}) {
    return answer(fetch(`${route}/?${new URLSearchParams(fields)}`));
  }

  post(route, fields) {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": this.#csrf } };
    return answer(fetch(`${route}/`, request));
  }
}

// The answer with its `status`, or null if the office gave none that the map can use.
async function answer(request) {
  try {
    const response = await request;
    return { ...(await response.json()), status: response.status };
  } catch {
    return null;
  }
}

// Wraps slow work so that, however often it is called, only the latest call waits for the one that runs.
export function latestOnly(work) {
  let next = null;
  let running = false;
  return async (...given) => {
    next = given;
    if (running) return;
    running = true;
    while (next) {
      const taken = next;
      next = null;
      await work(...taken);
    }
    running = false;
  };
}
