/* The demands of keys and trust: that enough of the right keys, or a pin, vouch for an artifact. */
#include "demand/judge.h"

/* Of the signatures that one party has made. */
typedef struct tally {
    int64_t good;             /* the distinct keys among those that count */
    const abp_signer *lapsed; /* the gravest case among those that do not; or NULL */
} tally;

typedef enum party { ANYONE, PRODUCER, NAMED_PRODUCER } party;

static bool is_of(const abp_signer *signer, party who)
{
    return who == ANYONE || (who == PRODUCER ? signer->is_producer : signer->is_named);
}

static tally count(const abp_signer *signers, size_t signer_count, party who)
{
    tally found = {0, NULL};
    for (size_t i = 0; i < signer_count; i++) {
        const abp_signer *signer = &signers[i];
        bool is_new = signer->verified && is_of(signer, who);
        for (const abp_signer *earlier = signers; is_new && earlier < signer; earlier++)
            is_new = !is_of(earlier, who) || memcmp(earlier->key, signer->key, ABP_KEY_SIZE) != 0;
        found.good += is_new;
        if (is_of(signer, who) &&
            signer->lapse > (found.lapsed ? found.lapsed->lapse : ABP_NO_LAPSE))
            found.lapsed = signer;
    }
    return found;
}

static tally count_own(const abp_hearing *h, party who)
{
    return count(h->evidence->signers, h->evidence->signer_count, who);
}

/* `rest` is what else the message has to say. */
static void lapse(abp_hearing *h, const abp_signer *signer, const char *input, const char *rest)
{
    abp_arena *arena = h->pass->arena;
    h->has_lapsed = true;
    if (!abp_falls_short(h, abp_lapse_rule(signer->lapse),
                         signer->lapse == ABP_KEY_REVOKED
                             ? "a key that signed is revoked"
                             : "a key that signed is outside its time"))
        return;
    h->finding.input = input;
    abp_tell(h,
             abp_format(arena, "it is signed by \"%s\", whose key %s%s",
                        abp_excerpt(arena, signer->id), abp_lapse_phrase(arena, signer), rest),
             NULL);
}

/* ---- Trust ---- */

static const char *advise_pinning(const abp_hearing *h)
{
    return abp_format(
        h->pass->arena,
        "once you have reviewed this release, add %s to pins[\"%s\"] in the trust file",
        h->evidence->digest.text, h->evidence->blueprint_id);
}

/* The usual slip is the right key under another id than the signer uses. */
static const char *contrast_ids(const abp_hearing *h, const abp_keys *keys)
{
    enum { MOST_IDS = 3 };
    abp_arena *arena = h->pass->arena;
    abp_buffer out = {.arena = arena};
    if (!h->evidence->signer_count || !keys->count)
        return "";
    for (size_t i = 0; i < h->evidence->signer_count && i < MOST_IDS; i++)
        abp_buffer_printf(&out, "%s\"%s\"", i ? ", " : " (it is signed as ",
                          abp_excerpt(arena, h->evidence->signers[i].id));
    for (size_t i = 0; i < keys->count && i < MOST_IDS; i++)
        abp_buffer_printf(&out, "%s\"%s\"", i ? ", " : ", and the ids there include ",
                          abp_excerpt(arena, keys->items[i].id));
    abp_buffer_add_char(&out, ')');
    return abp_buffer_text(&out);
}

/* A key of the producer's that a signature names may have been passed over. */
static const char *advise_untrusted(const abp_hearing *h, abp_span producer)
{
    abp_arena *arena = h->pass->arena;
    abp_key_ring ring = abp_trust_keys(arena, &h->demands->trust, producer);
    abp_keys keys = abp_keys_in(&ring, ABP_ENGINE_OPENSSL);
    for (size_t i = 0; i < h->evidence->signer_count; i++) {
        abp_span signer = h->evidence->signers[i].id;
        const char *excuse = abp_keys_excuse(&keys, signer);
        if (excuse)
            return abp_format(arena, "the trust file has the id \"%s\", but %s",
                              abp_excerpt(arena, signer), excuse);
    }
    return abp_format(arena,
                      "ask for a release signed with a key under producers[\"%.*s\"]%s; or, %s",
                      (int)producer.size, producer.data, contrast_ids(h, &keys), advise_pinning(h));
}

static void lack_any_signature(abp_hearing *h, abp_span producer, party who)
{
    const char *reason =
        h->evidence->signer_count
            ? "no signature is from a key that the trust file gives this id's producer"
            : "the blueprint has no signature, and the trust file has no pin for its id";
    if (who == NAMED_PRODUCER)
        reason = "the blueprint names another producer as its own, who did not sign it";
    if (!abp_falls_short(h, "untrusted", reason))
        return;
    if (who == NAMED_PRODUCER) {
        const abp_json *identity =
            abp_json_get(abp_json_get(h->claim->root, ABP_M_PRODUCER), ABP_M_IDENTITY);
        abp_locate(h->pass->arena, h->claim->text, identity->offset, &h->finding);
        reason = abp_format(h->pass->arena,
                            "producer.identity says that it is from %.*s, who did not sign it",
                            (int)producer.size, producer.data);
    }
    abp_tell(h, reason, advise_untrusted(h, producer));
}

/* Too few good signatures give one reason. */
static bool demand_signed_by(abp_hearing *h, abp_span producer, party who)
{
    tally found = count_own(h, who);
    int64_t needed = abp_trust_threshold(&h->demands->trust, producer);
    if (found.good >= needed)
        return true;
    const char *lack =
        h->claim->explains && needed > 1
            ? abp_format(
                  h->pass->arena, "; the trust file demands %lld keys of %.*s, and it has %lld",
                  (long long)needed, (int)producer.size, producer.data, (long long)found.good)
            : "";
    if (found.lapsed)
        lapse(h, found.lapsed, h->claim->text->input, lack);
    else if (!found.good)
        lack_any_signature(h, producer, who);
    else if (abp_falls_short(h, "threshold", "too few of the producer's keys have signed"))
        abp_tell(h, abp_format(h->pass->arena, "too few keys have signed%s", lack), NULL);
    return false;
}

/* A pin vouches for exactly this content, and so for whom it names. */
static void demand_trust(abp_hearing *h)
{
    const abp_trust *trust = &h->demands->trust;
    abp_span id = abp_span_of(h->evidence->blueprint_id);
    abp_pinning pinning = abp_trust_pinning(trust, id, &h->evidence->digest);
    if (pinning == ABP_PIN_DIFFERS &&
        abp_falls_short(h, "pin", "the trust file pins this id to other digests"))
        abp_tell(h, NULL, advise_pinning(h));
    if (pinning != ABP_NOT_PINNED || !demand_signed_by(h, abp_producer_of(id), PRODUCER))
        return;
    abp_span named = abp_trust_named_producer(trust, h->claim->root);
    if (named.data)
        demand_signed_by(h, named, NAMED_PRODUCER);
}

static void demand_not_withdrawn(abp_hearing *h, const abp_digest *digest, const abp_text *text)
{
    if (!abp_trust_has(&h->demands->trust, ABP_WITHDRAWN, abp_digest_span(digest)) ||
        !abp_falls_short(h, "withdrawn", "the trust file withdraws this digest"))
        return;
    h->finding.input = text->input;
    abp_tell(h, abp_format(h->pass->arena, "its digest, %s, is withdrawn", digest->text), NULL);
}

/* ---- Given keys ---- */

/* Allowing what is unsigned does not allow what only a stolen key has signed. */
static void demand_key_that_counts(abp_hearing *h, tally found, const abp_text *text)
{
    if (h->claim->is_keyed && !found.good && found.lapsed)
        lapse(h, found.lapsed, text->input, "");
}

void abp_demand_vouchers(abp_hearing *h)
{
    const abp_claim *claim = h->claim;
    demand_not_withdrawn(h, &h->evidence->digest, claim->text);
    if (claim->is_keyed && !h->evidence->signer_count && !h->demands->allows_unsigned &&
        abp_falls_short(h, "unsigned", "keys were given, but the artifact has no signature"))
        abp_tell(h, NULL, NULL);
    if (abp_trust_vouches(&h->demands->trust))
        demand_trust(h);
    if (!h->has_lapsed)
        demand_key_that_counts(h, count_own(h, ANYONE), claim->text);
    if (claim->deployment) {
        const abp_signers *signers = claim->deployment_signers;
        demand_not_withdrawn(h, &claim->deployment->digest, claim->deployment_text);
        demand_key_that_counts(h, count(signers->at, signers->count, ANYONE),
                               claim->deployment_text);
    }
}
