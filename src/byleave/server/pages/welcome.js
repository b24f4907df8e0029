const token = location.hash.slice(1);
const form = document.querySelector("form");
const say = (text) => { document.querySelector("#status").textContent = text; };

async function post(path, body) {
  const response = await fetch(`api/v1/auth/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ token, ...body }),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

post("link").then((link) => {
  say(link.email ? `For your account in ${link.org}.` : `You will be the first admin of ${link.org}.`);
  form.email.value = link.email ?? "";
  form.email.readOnly = link.email !== null;
  form.hidden = false;
}, (error) => say(error.message));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { email: form.email.value, password: form.password.value, cookie: true };
  post("redeem", body).then(() => {
    form.hidden = true;
    history.replaceState(null, "", location.pathname);
    say(`Your password is set. You can now sign in as ${body.email}.`);
  }, (error) => say(error.message));
});
