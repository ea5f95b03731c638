#include "cli/authoring/signer.h"

#include "abp/author.h"
#include "files/program.h"

#include <sys/wait.h>

enum { LONGEST_ANSWER = 4096 };

static int run_signer(const cli_call *call, file_program *signer)
{
    const char *name = signer->command[0];
    int error = file_run(call->arena, signer);
    if (error)
        return cli_fail(call, name, "cannot run the signer: %s", strerror(error));
    if (signer->output.size > signer->limit)
        return cli_fail(call, name, "the signer printed more than %d bytes, which no signature has",
                        LONGEST_ANSWER);
    if (WIFSIGNALED(signer->status))
        return cli_fail(call, name, "the signer was ended by signal %d", WTERMSIG(signer->status));
    return signer->status ? cli_fail(call, name, "the signer failed with exit code %d",
                                     WEXITSTATUS(signer->status))
                          : CLI_YES;
}

int cli_sign_by_program(const cli_client *client, const char *jwk, const char *created_at,
                        abp_artifact **artifact)
{
    const cli_call *call = client->call;
    abp_span bytes = cli_bytes_of(*artifact);
    if (abp_prepare_signature(client->verifier, client->kind, bytes.data, bytes.size, jwk,
                              created_at, client->result) != ABP_OK)
        return cli_conclude(client, call->operands[0]);
    file_program signer = {call->program, .input = cli_output(client), .limit = LONGEST_ANSWER};
    if (run_signer(call, &signer) != CLI_YES)
        return CLI_ERROR;
    abp_attach_signature(client->verifier, client->kind, bytes.data, bytes.size, jwk, created_at,
                         signer.output.data, signer.output.size, client->result, artifact);
    return cli_conclude(client, call->operands[0]);
}
