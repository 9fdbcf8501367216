// Asks this page's own kernel to run code, and then for its details. Returns the kinds of answer.
(code) =>
  new Promise((resolve) => {
    const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
    const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels?session_id=test`);
    const kinds = [];
    const ask = (msg_type, content) => {
      const header = { msg_id: msg_type, msg_type, session: "test", username: "", version: "5.3" };
      socket.send(JSON.stringify({ header, content, channel: "shell", parent_header: {}, metadata: {} }));
    };
    socket.onopen = () => (ask("execute_request", { code, silent: false }), ask("kernel_info_request", {}));
    socket.onclose = () => resolve(kinds);
    socket.onmessage = ({ data }) => {
      const { header, parent_header } = JSON.parse(data);
      kinds.push(header.msg_type);
      if (header.msg_type === "kernel_info_reply" && parent_header.session === "test") socket.close();
    };
  });
