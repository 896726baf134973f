#include "policy/secrets.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {
namespace {

// Put together at run time, so that no scanner takes this file for a leak.
const std::string noise = "k7Qm2Xv9Lp4Rt8Wz1Nb6Yc3Hd5Fj0Gs7Ae2U";

}  // namespace

TEST_CASE("each kind of credential is found") {
  const std::vector<std::string> secrets{
      "sk-ant-api03-" + noise,
      "key sk-" + noise,
      "ghp_" + noise,
      "github_pat_" + noise,
      "glpat-" + noise,
      "xoxb-1234-" + noise,
      "https://hooks.slack.com/services/T1/B2/" + noise,
      std::string("AKIA") + "Q7MXV9LP4RT8WZ1N",
      "AIza" + noise,
      "sk_live_" + noise,
      "npm_" + noise,
      "SG." + noise + "." + noise,
      "eyJ" + noise + ".eyJ" + noise + "." + noise,
      std::string("-----BEGIN OPENSSH ") + "PRIVATE KEY-----",
      noise + "\n-----END RSA " + "PRIVATE KEY-----",
      "AGE-SECRET-KEY-1" + std::string(58, 'Q'),
      std::string("PuTTY-User-") + "Key-File-3: ssh-ed25519",
      "client-key-data: " + noise,
      R"({"auth": ")" + noise + R"("})",
      "machine example.com login me password hunter",
      "<password>hunter</password>",
      "deploy --password hunter2345",
      R"(passphrase = "my correct horse")",
      "DB_PASSWORD_PROD=hunter",
      "API_KEY_2=" + noise,
      "postgres://app:hunter@db/x",
      "https://" + noise + "@example.com/r.git",
      "Authorization: Basic dXNlcjpwYXNz",
      "curl -H 'bearer " + noise + "'",
      "DB_PASSWORD=hunter",
      "export AWS_SECRET_ACCESS_KEY=" + noise,
      "+api_key=abcdefgh",
      R"({"apiKey": "abcdef"})",
      "password: hunter22",
      "config['password'] = 'hunter'",
      R"(const apiKey: string = "abcdef")",
      R"(SECRET_KEY = b"abcdef")",
      R"({\"password\":\"hunter\"})",
      "Server=db;Pwd=hunter;",
      "+machine example.com\n+  login me\n+  password hunter",
      "SECRET_KEY = 'k&" + noise + "'",
      "DB_PASSWORD=${DB_PASSWORD:-" + noise + "}",
      R"(os.getenv("API_KEY", ")" + noise + R"("))",
      "ENV DB_PASSWORD " + noise,
      "- name: DB_PASSWORD\n  value: " + noise,
      R"(API_KEY = [-"abcdef"-]{+"ghijkl"+})",
      "DB_PASSWORD='*Xk29!mq'",
      R"(DB_PASSWORD="$uper5ecret!")",
      R"(password="my;Xk29!mq")",
      "DB_PASSWORD=ab&Xk29!mq",
      "token=&password=hunter",
      R"({"log": "key:\nsk-)" + noise,
      "u?k%3Dsk-" + noise,
      "#define API_KEY " + std::string("9f86d081884c7d65") + "9a2feaa0c55ad015",
      "API_KEY_OPENAI=abcdefgh",
      "DBPASS=hunter",
      R"(headers["Authorization"] = "Bearer my-secret-value")",
      R"(password = "empty garden silver horse")",
      "DbConfig[user=admin, password=swordfish]",
      "DB_PASSWORD=19850412.7731",
      "deploy/app.yaml:7:- name: DB_PASSWORD\ndeploy/app.yaml-8-  value: " + noise,
      "password: |\n  " + noise,
      "APP_KEY=base64:" + noise,
      "SMTP_PASSWORD_MAIN " + noise,
      "pass: " + noise,
      "app:hunter@tcp(db:3306)/x",
      "curl -s -u admin:hunter example.com",
      "mysql -u root -phunter",
      "Cookie: sessionid=" + noise,
      "CREATE USER a IDENTIFIED BY 'hunter';",
      "login --token 123e4567-e89b-12d3-a456-426614174000",
      R"(<add key="Password" value="Summer2024!"/>)",
      "ENV DB_PASSWORD hunter",
      "POSTGRES_PASSWORD: postgres # for production",
      "DB_PASSWORD=$2xKq9!mZp",
      "define('DB_PASSWORD', 'hunter');",
      R"(char password[] = "hunter";)",
      "password = hunter",
      "POSTGRES_PASSWORD: hunter",
      "postgres://app:Xk2/9mq+a@db/x",
      "//registry/:_authToken=" + noise,
      "\x1b[31mghp_" + noise,
      "\x1b[1msk-" + noise.substr(0, 9) + "\x1b[0m" + noise,
      "word\x1b[1msk-" + noise,
      "\xff\xfe PASSWORD=caf\xe9s",
  };
  for (const auto& secret : secrets) {
    CAPTURE(secret);
    CHECK(holds_secret("some output\n" + secret + "\nmore"));
    CHECK(for_log(secret) == "[withheld: it holds a secret]");
  }
}

TEST_CASE("hashes, names and code that only speak of secrets are left alone") {
  const std::string text = GENERATE(
      "commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "id 123e4567-e89b-12d3-a456-426614174000",
      "risk-assessment-for-the-task-queue.md", "task-0123456789abcdef0123456789abcdef", "token.py\npassword_reset.py",
      "tests/test_auth.py::test_token PASSED", "tests/token::test_refresh ... ok", "--- PASS: TestToken (0.00s)",
      "token = next_token()", "def login(password: str):", "login(token=self.token)", "API_KEY=$API_KEY",
      "API_KEY=\nOTHER=1", "password: <your password>", "if (token == nullptr)", "fix token: refresh on expiry",
      "the bearer of bad news", "https://example.com:8080/a@b", "ssh://git@example.com/r.git",
      "https://user:${TOKEN}@example.com", "TOKEN_LIMIT=4096", "<password>${env.PASSWORD}</password>",
      "--password PASSWORD  the user's password", "token = new OAuth2Token()", "password: str = None",
      "DB_PASSWORD: string;", "password: string", "DB_PASSWORD: SecretStr", "API_KEY_LENGTH=1024",
      R"("./token": "./dist/token.js")", R"(eos_token = "</s>")", R"(password = "%(password)s")",
      R"(token: "{{token}}")", "password = '****'", R"("jsonwebtoken": "^9.0.2")", "Client(api_key=api_key, timeout=3)",
      "def f(passwd=None):", "secret: Uint8Array", R"(credentials: "include")", "token = req.headers?.authorization",
      "test_login[password=short] PASSED", "=== RUN   TestParse/token=empty", "mysql -u root -p db",
      "go test ./mysql -parallel 4", "curl http://swagger-ui:8080/index.html", "WHERE token = $1::uuid",
      "class Token {\n  base64ToUint8Array() {}", "src/token.py\nsrc/useOAuth2V2.ts",
      "Refresh the token\n\nChange-Id: I4f2a9c1d7e", "1a2b3c4d5e refresh the token\n9f8e7d6c5b drop the password");
  CAPTURE(text);
  CHECK_FALSE(holds_secret(text));
}

TEST_CASE("a name tells of a secret by its ending") {
  CHECK(names_secret("githubToken"));
  CHECK(names_secret("private_key"));
  CHECK_FALSE(names_secret("tokenCount"));
}

TEST_CASE("log text is one short line") {
  CHECK(for_log("a\nb\x1b") == "a b ");
  CHECK(for_log(std::string(1000, 'x')).size() == 243);
}

}  // namespace joyride::policy
