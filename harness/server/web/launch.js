// The small page that a course system shows.

const form = document.getElementById("open");
// In a window of its own, cookies work, and so no click is needed.
if (form instanceof HTMLFormElement && window.top === window) {
  form.target = "_self";
  form.submit();
}

document.getElementById("close")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
