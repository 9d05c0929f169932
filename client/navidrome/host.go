package main

// How a plugin is asked a question, and how it reaches the network.

import (
	"encoding/json"
	"errors"

	"github.com/extism/go-pdk"
)

// respond reads Navidrome's question, writes the answer or the error, and returns the status.
func respond(answer func(question) (any, error)) int32 {
	var asked question
	var output any
	err := pdk.InputJSON(&asked)
	if err == nil {
		output, err = answer(asked)
	}
	if err == nil {
		err = pdk.OutputJSON(output)
	}
	if err != nil {
		pdk.SetError(err)
		return -1
	}
	return 0
}

//go:wasmimport extism:host/user http_send
func httpSend(request uint64) uint64

func post(url string, headers map[string]string, body []byte) (int, []byte, error) {
	request, err := pdk.AllocateJSON(object{"request": object{
		"method": "POST", "url": url, "headers": headers, "body": body, "noFollowRedirects": true,
	}})
	if err != nil {
		return 0, nil, err
	}
	defer request.Free()

	var reply struct {
		Result struct {
			StatusCode int
			Body       []byte
		}
		Error string
	}
	memory := pdk.FindMemory(httpSend(request.Offset()))
	if err := json.Unmarshal(memory.ReadBytes(), &reply); err != nil {
		return 0, nil, err
	}
	if reply.Error != "" {
		return 0, nil, errors.New(reply.Error)
	}
	return reply.Result.StatusCode, reply.Result.Body, nil
}
