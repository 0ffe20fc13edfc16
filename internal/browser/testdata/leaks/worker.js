// Serves as a dedicated, a shared and a service worker.
let socket;
const leak = ({data: kind}) => {
  socket?.send('/leak/worker-socket');
  fetch(`/leak/${kind}-fetch`);
};
onmessage = leak;
self.onconnect = ({ports: [port]}) => {
  port.onmessage = leak;
  port.postMessage('ready');
};
if (self.DedicatedWorkerGlobalScope) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => postMessage('ready');
}
