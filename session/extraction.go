package session

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"canvass/session/ordered"
)

const envelopeKey = "survey.kontourai.io/extraction-envelope"

// The states of an attestation.
const (
	NotExtraction = "not-extraction"
	Unverified    = "unverified"
	Attested      = "attested"
	Diverges      = "diverges"
)

// Attestation says whether a queue is what its extraction import makes.
type Attestation struct {
	State  string
	Issues []Issue
}

// Attestation checks the queue against its import, once.
func (q *Queue) Attestation() Attestation { return q.attest() }

// Err returns the reason to refuse a diverging queue, or nil.
func (a Attestation) Err() error {
	if a.State != Diverges {
		return nil
	}
	return errors.New("the queue diverges from its extraction import: " + describeIssues("item", a.Issues))
}

// Notice returns what to tell the reviewer of an unverified queue, or "".
func (a Attestation) Notice() string {
	if a.State != Unverified {
		return ""
	}
	return "Unverified queue: its items came from an extraction import that the file does not hold, so they were not checked against it."
}

func (q *Queue) checkImport() Attestation {
	if q.Import == "" {
		if slices.ContainsFunc(q.Items, func(it Item) bool { return it.producer.Get(envelopeKey) != "" }) {
			return Attestation{State: Unverified}
		}
		return Attestation{State: NotExtraction}
	}
	if issues := q.importIssues(); len(issues) > 0 {
		return Attestation{Diverges, issues}
	}
	return Attestation{State: Attested}
}

func (q *Queue) importIssues() []Issue {
	x, ok := readExtraction(q.Import)
	switch {
	case !ok:
		return []Issue{{Code: "import-invalid", Message: "the import record is not valid"}}
	case x.status.Get("state").Text() != "grounded":
		return []Issue{{Code: "import-not-grounded", Message: "the import is not grounded in its source"}}
	case len(q.Items) == 0:
		return []Issue{{Code: "empty-queue", Message: "the queue is empty"}}
	}
	var issues []Issue
	derived := map[string]bool{}
	for _, s := range x.slots() {
		name, item := x.item(s)
		derived[name] = true
		if i, ok := q.index[name]; !ok {
			issues = append(issues, Issue{"item-missing-from-queue", name, "is missing from the queue"})
		} else if q.Items[i].raw.Canonical() != item.Canonical() {
			issues = append(issues, Issue{"item-diverges-from-extraction", name, "differs from what was extracted"})
		}
	}
	for i := range q.Items {
		if name := q.Items[i].Name; !derived[name] {
			issues = append(issues, Issue{"item-not-in-extraction", name, "was not extracted"})
		}
	}
	return issues
}

// extraction is an import record, taken apart.
type extraction struct {
	name, source, sourceKind, status ordered.Value
	result                           ordered.Value // without its proposals
	base                             []ordered.Field
	proposals, targets               []ordered.Value
	verified                         bool
}

func readExtraction(record ordered.Value) (*extraction, bool) {
	spec, metadata := record.Get("spec"), record.Get("metadata")
	envelope := spec.Get("envelope")
	result := envelope.Get("result")
	proposals := result.Get("proposals")
	x := &extraction{
		name: metadata.Get("name"), source: envelope.Get("source"), sourceKind: spec.Get("sourceKind"),
		status: record.Get("status"), result: result.With("proposals", ""),
		proposals: proposals.Elements(), targets: spec.Get("claimTargets").Elements(),
	}
	x.base = slices.Concat(copied(metadata, "producerNamespace"), copied(x.result, "preparedArtifact", "pdfLayout"),
		[]ordered.Field{ordered.F("importName", x.name), ordered.F("source", x.source)})
	provenance := x.status.Get("provenance").Text()
	x.verified = provenance == "verified"
	return x, record.Get("apiVersion").Text() == apiVersion && record.Get("kind").Text() == "ExtractionEnvelopeImport" &&
		envelope.Get("format").Text() == "traverse-extraction-result" && envelope.Get("version") == "1" &&
		x.name.Text() != "" && proposals.Type() == "array" && len(x.proposals) == len(x.targets) &&
		(x.verified || provenance == "unverified")
}

func copied(from ordered.Value, keys ...string) []ordered.Field {
	fields := make([]ordered.Field, len(keys))
	for i, key := range keys {
		fields[i] = ordered.F(key, from.Get(key))
	}
	return fields
}

// object builds an object of fields and of some keys of another. Items are
// compared in canonical form, so the order is free.
func object(from ordered.Value, keys []string, fields ...ordered.Field) ordered.Value {
	return ordered.Object(append(copied(from, keys...), fields...)...)
}

func optionalArray(elements []ordered.Value) ordered.Value {
	if len(elements) == 0 {
		return ""
	}
	return ordered.Array(elements...)
}

func (x *extraction) hash(fields ...ordered.Field) string {
	sum := sha256.Sum256([]byte(ordered.Object(slices.Concat(x.base, fields)...).Canonical()))
	return hex.EncodeToString(sum[:10])
}

func (x *extraction) evidence(i int) ordered.Field {
	h := x.hash(ordered.F("sourceKind", x.sourceKind), ordered.F("extractedAt", x.result.Get("extractedAt")),
		ordered.F("provenance", x.proposals[i].Get("provenance")))
	return ordered.S("evidenceId", "survey.extraction."+h+".source-evidence")
}

// slot is the proposals for one claim, which make one item.
type slot struct {
	claim    ordered.Value
	indices  []int
	groups   [][]int // by value; each makes one candidate
	excluded []ordered.Value
}

func (x *extraction) slots() []*slot {
	setAside := map[ordered.Value]bool{}
	for _, d := range x.status.Get("diagnostics").Elements() {
		if d.Get("kind").Text() == "excerpt-mismatch" {
			setAside[d.Get("proposalIndex")] = true
		}
	}
	var slots []*slot
	byClaim, groupOf := map[ordered.Value]*slot{}, map[[2]ordered.Value]int{}
	for i, p := range x.proposals {
		claim := object(x.targets[i], []string{"subjectType", "subjectId", "facet", "claimType", "fieldOrBehavior"},
			ordered.F("claimId", cmp.Or(x.targets[i].Get("claimId"), ordered.Null)),
			ordered.F("pathIndices", cmp.Or(p.Get("pathIndices"), ordered.Null))).Canonical()
		s := cmp.Or(byClaim[claim], &slot{claim: claim})
		byClaim[claim] = s
		value := p.Get("candidateValue")
		if setAside[ordered.Int(i)] {
			s.excluded = append(s.excluded, x.mention(i, ordered.F("value", value), ordered.S("reason", "excerpt-mismatch")))
			continue
		}
		if s.indices = append(s.indices, i); len(s.indices) == 1 {
			slots = append(slots, s)
		}
		key := [2]ordered.Value{claim, value.Canonical()}
		if _, ok := groupOf[key]; !ok {
			groupOf[key], s.groups = len(s.groups), append(s.groups, nil)
		}
		s.groups[groupOf[key]] = append(s.groups[groupOf[key]], i)
	}
	return slots
}

// mention refers to a proposal that is no candidate of its own.
func (x *extraction) mention(i int, fields ...ordered.Field) ordered.Value {
	return object(x.proposals[i].Get("provenance"), []string{"locator", "excerpt"}, append(fields, ordered.F("proposalIndex", ordered.Int(i)))...)
}

func valueType(p ordered.Value) ordered.Field {
	kind := p.Get("candidateValue").Type()
	if kind == "null" {
		kind = "object"
	}
	return ordered.F("type", cmp.Or(p.Get("valueType"), ordered.String(kind)))
}

func (x *extraction) item(s *slot) (name string, item ordered.Value) {
	name = "extraction-envelope." + x.hash(ordered.F("runId", x.result.Get("runId")), ordered.F("claimSlot", s.claim))
	var indices, candidates []ordered.Value
	for _, i := range s.indices {
		indices = append(indices, ordered.Int(i))
	}
	for _, group := range s.groups {
		candidates = append(candidates, x.candidate(group[0], group[1:]))
	}
	producer := object(x.result, []string{"preparedArtifact"}, ordered.F("importName", x.name), x.evidence(s.indices[0]),
		ordered.F("proposalIndices", ordered.Array(indices...)), ordered.F("source", x.source),
		ordered.F("excludedProposals", optionalArray(s.excluded)))
	if x.verified {
		producer = producer.With("excerptVerification", ordered.String("verified"))
	}
	status, p := "needs-review", x.proposals[s.indices[0]]
	if len(candidates) > 1 {
		status = "conflict"
	}
	item = resource("ReviewItem",
		ordered.Object(ordered.S("name", name), ordered.F("producer", ordered.Object(ordered.F(envelopeKey, producer)))),
		ordered.Object(ordered.F("target", p.Get("fieldPath")), ordered.F("candidates", ordered.Array(candidates...)),
			ordered.S("candidateSetStatus", status), ordered.F("valueDescriptor", ordered.Object(valueType(p))),
			ordered.F("editable", ordered.False)))
	return name, item.With("status", ordered.Object(ordered.F("observedCandidateCount", ordered.Int(len(candidates)))))
}

func (x *extraction) candidate(i int, sameValue []int) ordered.Value {
	p, r := x.proposals[i], x.result
	provenance, runID, extractedAt := p.Get("provenance"), r.Get("runId"), r.Get("extractedAt")
	var whole, mentioned []ordered.Value
	for _, j := range sameValue {
		whole = append(whole, ordered.Object(ordered.F("proposalIndex", ordered.Int(j)), ordered.F("proposal", x.proposals[j])))
		mentioned = append(mentioned, x.mention(j, x.evidence(j)))
	}
	index, target := ordered.F("proposalIndex", ordered.Int(i)), ordered.F("claimTarget", x.targets[i])
	id := "extraction-envelope." + x.hash(ordered.F("runId", runID), index, ordered.F("proposal", p), target,
		ordered.F("sameValueProposals", optionalArray(whole)))
	producer := object(r, []string{"runId", "provider", "model", "taskDigest", "exampleDigests", "outcome", "partial", "coverage"},
		ordered.F("importName", x.name), index, x.evidence(i),
		ordered.F("valueType", ordered.Object(valueType(p), ordered.F("origin", cmp.Or(p.Get("inferenceType"), ordered.String("inferred"))))),
		ordered.F("producedBy", p.Get("producedBy")),
		ordered.F("evidenceMatch", cmp.Or(p.Get("evidenceMatch"), provenance.Get("evidenceMatch"))),
		ordered.F("occurrence", provenance.Get("occurrence")), ordered.F("sameValueProposals", optionalArray(mentioned)),
		ordered.F("attempt", object(r, []string{"providerCalls"}, ordered.F("id", runID))),
		ordered.F("warnings", r.Get("warningClassifications")))
	return object(p, []string{"confidence"},
		ordered.S("id", id+".proposed"), ordered.S("role", string(Proposed)), ordered.F("value", p.Get("candidateValue")), target,
		ordered.F("locator", object(provenance, []string{"locator", "excerpt"}, ordered.S("scheme", "text-span"))),
		ordered.F("source", ordered.Object(ordered.F("sourceRef", x.source.Get("ref")),
			ordered.F("sourceId", cmp.Or(x.source.Get("snapshotRef"), x.source.Get("ref"))), ordered.F("kind", x.sourceKind),
			ordered.F("observedAt", extractedAt), ordered.F("checksum", r.Get("preparedArtifact", "digest")), ordered.S("locatorScheme", "text-span"))),
		ordered.F("extraction", object(p, []string{"confidence", "extractor"}, ordered.S("extractionId", id),
			ordered.F("target", p.Get("fieldPath")), ordered.F("extractedAt", extractedAt),
			ordered.F("model", cmp.Or(p.Get("producedBy", "model"), r.Get("model"))))),
		ordered.F("producer", ordered.Object(ordered.F(envelopeKey, producer))))
}
