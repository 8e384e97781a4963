package modelaudit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/atomicfile"
)

// cachePath names an answer by the model and all that it was asked.
func (a *Auditor) cachePath(asked []string) string {
	m := a.Model.Describe()
	return filepath.Join(a.CacheDir, api.DigestText(m.Host+"\x00"+m.Name+"\x00"+strings.Join(asked, "\x00"))+".json")
}

func (a *Auditor) recall(answer any, asked ...string) bool {
	if a.CacheDir == "" {
		return false
	}
	data, err := os.ReadFile(a.cachePath(asked))
	return err == nil && json.Unmarshal(data, answer) == nil
}

// remember ignores a failure, which costs only another request.
func (a *Auditor) remember(answer any, asked ...string) {
	if a.CacheDir != "" && os.MkdirAll(a.CacheDir, 0o700) == nil {
		_ = atomicfile.Write(a.cachePath(asked), uimessage.JSON(answer), atomicfile.Options{Private: true})
	}
}
