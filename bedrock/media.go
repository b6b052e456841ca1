package bedrock

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // For longestSide, as are the other formats.
	_ "image/jpeg"
	_ "image/png"
	"mime"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	_ "golang.org/x/image/webp" // Converse takes WebP too.
)

// Converse refuses a whole request that is past one of these.
const (
	maxImages        = 20
	maxImageBytes    = 3_750_000
	maxImageSide     = 8000
	maxDocuments     = 5
	maxDocumentBytes = 4_500_000
)

var imageFormats = map[string]types.ImageFormat{
	"image/png":  types.ImageFormatPng,
	"image/jpeg": types.ImageFormatJpeg,
	"image/gif":  types.ImageFormatGif,
	"image/webp": types.ImageFormatWebp,
}

var documentFormats = map[string]types.DocumentFormat{
	"application/pdf":          types.DocumentFormatPdf,
	"application/json":         types.DocumentFormatTxt,
	"application/msword":       types.DocumentFormatDoc,
	"application/vnd.ms-excel": types.DocumentFormatXls,
	"text/csv":                 types.DocumentFormatCsv,
	"text/html":                types.DocumentFormatHtml,
	"text/markdown":            types.DocumentFormatMd,
	"text/plain":               types.DocumentFormatTxt,

	"application/vnd.openxmlformats-officedocument.wordprocessingml.document": types.DocumentFormatDocx,
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet":       types.DocumentFormatXlsx,
}

var audioFormats = map[string]types.AudioFormat{
	"audio/aac":  types.AudioFormatAac,
	"audio/flac": types.AudioFormatFlac,
	"audio/mp4":  types.AudioFormatMp4,
	"audio/mpeg": types.AudioFormatMp3,
	"audio/ogg":  types.AudioFormatOgg,
	"audio/wav":  types.AudioFormatWav,
	"audio/webm": types.AudioFormatWebm,
}

// addMedia carries data over if Converse can take it, and otherwise tells the
// model what it is missing.
func (r *toolResult) addMedia(mimeType string, data []byte) {
	kind, _, _ := mime.ParseMediaType(mimeType) // an unreadable type is in no table
	fits := func(limit int) bool { return 0 < len(data) && len(data) <= limit }
	switch {
	case imageFormats[kind] != "" && fits(maxImageBytes) && longestSide(data) <= maxImageSide && r.history.images < maxImages:
		r.history.images++
		picture := types.ImageBlock{Format: imageFormats[kind], Source: &types.ImageSourceMemberBytes{Value: data}}
		r.place(kind, r.holdsImages, &types.ToolResultContentBlockMemberImage{Value: picture}, &types.ContentBlockMemberImage{Value: picture})

	case documentFormats[kind] != "" && fits(maxDocumentBytes) && r.history.documents < maxDocuments:
		r.history.documents++
		document := types.DocumentBlock{
			Name:   new(fmt.Sprintf("Document %d", r.history.documents)), // must be unique, and is read by the model
			Format: documentFormats[kind],
			Source: &types.DocumentSourceMemberBytes{Value: data},
		}
		r.place(kind, r.holdsDocuments, &types.ToolResultContentBlockMemberDocument{Value: document}, &types.ContentBlockMemberDocument{Value: document})

	case audioFormats[kind] != "" && len(data) > 0 && r.takesAudio:
		r.attach(kind, &types.ContentBlockMemberAudio{Value: types.AudioBlock{
			Format: audioFormats[kind],
			Source: &types.AudioSourceMemberBytes{Value: data},
		}})

	default:
		r.addText(fmt.Sprintf("[The tool returned %d bytes of %q, which cannot be passed to you.]", len(data), mimeType))
	}
}

func (r *toolResult) place(kind string, fitsInside bool, inside types.ToolResultContentBlock, after types.ContentBlock) {
	if fitsInside {
		r.block.Content = append(r.block.Content, inside)
	} else {
		r.attach(kind, after)
	}
}

func (r *toolResult) attach(kind string, block types.ContentBlock) {
	r.addText(fmt.Sprintf("[Its %s is attached after the tool results.]", kind))
	label := fmt.Sprintf("Returned by tool use %s:", aws.ToString(r.block.ToolUseId))
	r.attachments = append(r.attachments, &types.ContentBlockMemberText{Value: label}, block)
}

// longestSide is zero for an image that cannot be read, of which Converse is the judge.
func longestSide(data []byte) int {
	config, _, _ := image.DecodeConfig(bytes.NewReader(data))
	return max(config.Width, config.Height)
}
