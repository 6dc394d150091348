import { expect, test } from 'vitest';
import { saysItChanges } from './says-it-changes';

test.each([
  [true, '/Shop/Delete', 't', ''],
  [true, '/delete/user/{id}', 'get_delete_user', 'Get'],
  [true, '/cache', 'resetCache', ''],
  [true, '/api?action=remove', '', ''],
  [true, '/token', 'getOrCreateToken', ''],
  [true, '/jobs/{id}/start', '', ''],
  [true, '/x', '', '批量删除门店'],
  [true, '/x', '', '同步API'],
  [true, '/getSolution', '', '根据ID触发处理'],
  [true, '/order/updateStatus', '', ''],
  [true, '/jobs/go', 'get_jobs_go', 'Start a job'],
  [false, '/delete/async/{id}', '', 'Check Deletion Task Status'],
  [false, '/password/getResetStatus', '', ''],
  [false, '/actions/runs/{id}', 'actions/get-workflow-run', 'Get a workflow run'],
  [false, '/charges/{id}/refund', '', 'Retrieve a refund'],
  [false, '/address/presets', 'deletedSettings', ''],
  [false, '/x', '', '已删除的订单'],
  [false, '/x', '', '退款列表'],
  [false, '/x', '', '查询修改记录'],
])('%s for GET %s %s %s', (changes, path, name, summary) => {
  expect(saysItChanges({ path, name, summary })).toBe(changes);
});
