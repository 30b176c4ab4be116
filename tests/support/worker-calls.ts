// Lets a test act at an exact point of the page's talk with its workers, where a user would need luck.

/** Holds back the page's next call of this name, and all later ones to that worker, until they are released. */
export async function holdCall(page, name) {
  const gate = await page.evaluateHandle((name) => {
    const { postMessage } = Worker.prototype;
    const gate = { held: [], reached: Promise.withResolvers() };
    Worker.prototype.postMessage = function (request) {
      if (gate.held.length > 0 ? gate.held[0][0] !== this : request.name !== name)
        return postMessage.call(this, request);
      gate.held.push([this, request]);
      gate.reached.resolve();
    };
    gate.open = () => {
      Worker.prototype.postMessage = postMessage;
      for (const [worker, request] of gate.held) worker.postMessage(request);
    };
    return gate;
  }, name);
  return {
    reached: () => gate.evaluate(({ reached }) => reached.promise),
    release: () => gate.evaluate(({ open }) => open()).then(() => gate.dispose()),
  };
}

/** Presses a button as soon as the page has sent a worker a call of this name. */
export function pressDuringCall(page, name, label) {
  return page.evaluate(
    ([name, label]) => {
      const { postMessage } = Worker.prototype;
      const { shadowRoot } = document.querySelector('traceflock-miner');
      Worker.prototype.postMessage = function (request) {
        postMessage.call(this, request);
        if (request.name !== name) return;
        Worker.prototype.postMessage = postMessage;
        queueMicrotask(() =>
          [...shadowRoot.querySelectorAll('button')]
            .find((one) => one.textContent === label && one.checkVisibility())
            .click(),
        );
      };
    },
    [name, label],
  );
}

/** Records the page's calls of this name from now on. Gives the function that counts them. */
export async function countCalls(page, name) {
  const calls = await page.evaluateHandle((name) => {
    const { postMessage } = Worker.prototype;
    const calls = [];
    Worker.prototype.postMessage = function (request) {
      if (request.name === name) calls.push(request.id);
      postMessage.call(this, request);
    };
    return calls;
  }, name);
  return () => calls.evaluate(({ length }) => length);
}
